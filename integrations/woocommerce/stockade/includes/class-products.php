<?php

namespace Stockade;

/** The links from products to SKUs. A link is on whichever of a variation and its parent keeps the stock. */
final class Products {
	public const LINK = '_stockade_sku';

	/** True while the plugin itself writes a number. */
	public static bool $is_writing = false;

	public static function sku( ?\WC_Product $product ): ?string {
		return $product && $product->managing_stock() ? self::link( $product->get_stock_managed_by_id() ) : null;
	}

	public static function link( int $product_id ): ?string {
		$sku = (string) get_post_meta( $product_id, self::LINK, true );
		return '' === $sku ? null : $sku;
	}

	/** Every link, as `id`, `sku` and the `stock` that is shown. With `$skus`, only theirs. */
	public static function linked( ?array $skus = null ): array {
		global $wpdb;
		if ( array() === $skus ) {
			return array();
		}
		$among = $skus ? 'AND link.meta_value IN (' . implode( ',', array_fill( 0, count( $skus ), '%s' ) ) . ')' : '';
		$sql   = "SELECT link.post_id AS id, link.meta_value AS sku, stock.meta_value AS stock FROM $wpdb->postmeta link
			LEFT JOIN $wpdb->postmeta stock ON stock.post_id = link.post_id AND stock.meta_key = '_stock'
			WHERE link.meta_key = %s $among";
		return $wpdb->get_results( $wpdb->prepare( $sql, self::LINK, ...array_values( $skus ?? array() ) ) );
	}

	/** Past every cache. */
	public static function stored_stock( int $product_id ): int {
		global $wpdb;
		return (int) $wpdb->get_var( $wpdb->prepare( "SELECT meta_value FROM $wpdb->postmeta WHERE post_id = %d AND meta_key = '_stock'", $product_id ) );
	}

	public static function show( int $product_id, int $units ): void {
		$product = wc_get_product( $product_id );
		if ( ! $product ) {
			return;
		}
		self::$is_writing = true;
		try {
			$has_fallen = $units < $product->get_stock_quantity( 'edit' );
			wc_update_product_stock( $product, $units );
			// WooCommerce sends its low-stock emails only when it takes the units itself.
			if ( $has_fallen ) {
				wc_trigger_stock_change_actions( $product );
			}
		} finally {
			self::$is_writing = false;
		}
	}
}
