<?php

namespace Stockade;

/**
 * Edits of a linked product's stock in WooCommerce. "Two more" means the same in Stockade, so it is passed on. "Set it
 * to 12" could undo sales made elsewhere, so it is refused, and the seller is told.
 */
final class Stock_Edits {
	/** The products whose object in this request has a number that was refused, as keys. */
	private static array $refused = array();

	public static function register(): void {
		add_filter( 'woocommerce_update_product_stock_query', array( self::class, 'on_query' ), PHP_INT_MAX, 4 );
		add_action( 'woocommerce_before_product_object_save', array( self::class, 'on_save' ), PHP_INT_MAX );
		add_filter( 'woocommerce_rest_pre_insert_product_object', array( self::class, 'on_rest' ) );
		add_filter( 'woocommerce_rest_pre_insert_product_variation_object', array( self::class, 'on_rest' ) );
		add_filter( 'woocommerce_duplicate_product_exclude_meta', static fn( array $keys ): array => array_merge( $keys, array( Products::LINK ) ) );
	}

	public static function on_query( string $sql, int $product_id, ?float $units, string $operation ): string {
		$sku = Products::$is_writing ? null : Products::link( $product_id );
		$by  = null === $sku ? 0 : self::change_in( $sql ) ?? (int) $units - Products::stored_stock( $product_id );
		if ( 0 === $by ) {
			return $sql;
		}
		if ( 'set' === $operation ) {
			self::$refused[ $product_id ] = true;
			Notices::add( self::not_set( $sku, (int) $units ) );
			return 'DO 0';
		}
		Queue::add(
			0,
			array(
				'note'    => 'WooCommerce, ' . mb_substr( Connection::site_name(), 0, 200 ),
				'changes' => array( compact( 'sku', 'by' ) ),
			)
		);
		return $sql;
	}

	public static function on_save( \WC_Product $product ): void {
		$id  = $product->get_id();
		$sku = Products::$is_writing ? null : Products::link( $id );
		if ( null === $sku ) {
			return;
		}
		if ( ! $product->get_manage_stock( 'edit' ) ) {
			delete_post_meta( $id, Products::LINK );
			/* translators: %s: a SKU */
			Notices::add( sprintf( __( '%s no longer tracks stock in WooCommerce, so it now sells without asking Stockade.', 'stockade' ), $sku ) );
			return;
		}
		$allows_backorders = 'no' !== $product->get_backorders( 'edit' );
		if ( $allows_backorders ) {
			$product->set_backorders( 'no' );
			/* translators: %s: a SKU */
			Notices::add( sprintf( __( 'Backorders were not turned on for %s, because Stockade never sells more than there is.', 'stockade' ), $sku ) );
		}
		if ( self::is_edited( $product ) ) {
			Notices::add( self::not_set( $sku, (int) $product->get_stock_quantity( 'edit' ) ) );
		}
		if ( $allows_backorders || isset( self::$refused[ $id ] ) || array_key_exists( 'stock_quantity', $product->get_changes() ) ) {
			$product->set_stock_quantity( Products::stored_stock( $id ) );
			$product->validate_props();
		}
	}

	/**
	 * @param \WC_Product|\WP_Error $product
	 * @return \WC_Product|\WP_Error
	 */
	public static function on_rest( $product ) {
		$sku = $product instanceof \WC_Product ? Products::link( $product->get_id() ) : null;
		if ( null === $sku || ! self::is_edited( $product ) ) {
			return $product;
		}
		return new \WP_Error( 'stockade_keeps_stock', self::not_set( $sku, (int) $product->get_stock_quantity( 'edit' ) ), array( 'status' => 409 ) );
	}

	/** WooCommerce passes only the resulting number, and a sale may have moved the stored one since it read that. */
	private static function change_in( string $sql ): ?int {
		return preg_match( '/= meta_value ([+-]\d+)/', $sql, $found ) ? (int) $found[1] : null;
	}

	/** A form whose field is disabled sends no number, which is no edit. */
	private static function is_edited( \WC_Product $product ): bool {
		$units = $product->get_changes()['stock_quantity'] ?? null;
		return null !== $units && Products::stored_stock( $product->get_id() ) !== (int) $units;
	}

	private static function not_set( string $sku, int $units ): string {
		/* translators: 1: a SKU, 2: a number of units */
		return sprintf( __( 'The stock of %1$s was not set to %2$d, because Stockade keeps it. Enter the count in Stockade.', 'stockade' ), $sku, $units );
	}
}
