<?php

namespace Stockade;

/** What linking would do. Making one changes nothing on either side. */
final class Preview {
	/** Products by what happens to them. Each has `id`, `parent`, `name`, `sku` and `shelf`, and if matched `found`. */
	public array $matched    = array();
	public array $differing  = array();
	public array $bundles    = array();
	public array $created    = array();
	public array $no_sku     = array();
	public array $bad_sku    = array();
	public array $backorders = array();
	/** The numbers of the open orders to bring over, by id. */
	public array $orders = array();

	public function __construct() {
		$products = $this->linkable();
		$found    = Api::skus( array_column( $products, 'sku' ) );
		foreach ( $products ? self::open_orders() : array() as $order ) {
			foreach ( $order->get_items() as $item ) {
				$product = $item->get_product();
				$id      = $product ? $product->get_stock_managed_by_id() : 0;
				if ( isset( $products[ $id ] ) ) {
					$this->orders[ $order->get_id() ] = $order->get_order_number();
					// WooCommerce has taken these off its number, but they are still on the shelf.
					$unrefunded              = $item->get_quantity() + $order->get_qty_refunded_for_item( $item->get_id() );
					$products[ $id ]->shelf += (int) max( 0, min( (int) $item->get_meta( Order_Lines::REDUCED ), $unrefunded ) );
				}
			}
		}
		$to_ship = self::completed_since_last_link();
		foreach ( $products as $product ) {
			$product->found = $found[ $product->sku ] ?? null;
			$codes          = $product->found ? Api::codes_of( $product->found ) : array();
			$product->shelf = max( 0, $product->shelf + array_sum( array_intersect_key( $to_ship, array_flip( $codes ) ) ) );
			if ( ! $product->found ) {
				$this->created[] = $product;
			} elseif ( ! empty( $product->found['parts'] ) ) {
				$this->bundles[] = $product;
			} elseif ( $product->found['actual'] === $product->shelf ) {
				$this->matched[] = $product;
			} else {
				$this->differing[] = $product;
			}
		}
	}

	public function to_link(): array {
		return array_merge( $this->matched, $this->differing, $this->bundles, $this->created );
	}

	/** One total cannot say which location's count is wrong. */
	public static function is_elsewhere( array $sku ): bool {
		$levels = array_column( $sku['levels'] ?? array(), 'units', 'location' );
		return $levels && ( $levels['main'] ?? 0 ) !== $sku['actual'];
	}

	/** Those that have taken stock, oldest first, and then the unpaid ones that still reserve it. */
	public static function open_orders(): \Generator {
		$queries = array(
			array( 'status' => array_diff( array_merge( wc_get_is_paid_statuses(), array( 'on-hold' ) ), array( 'completed' ) ) ),
			array(
				'status'        => 'pending',
				'date_modified' => '>' . ( time() - Order_Watcher::hold_seconds() ),
			),
		);
		$all     = array(
			'type'    => 'shop_order',
			'limit'   => -1,
			'return'  => 'ids',
			'orderby' => 'ID',
			'order'   => 'ASC',
		);
		foreach ( $queries as $query ) {
			foreach ( array_chunk( wc_get_orders( $query + $all ), 100 ) as $ids ) {
				yield from array_filter( array_map( 'wc_get_order', $ids ) );
				Lock::read_afresh();
			}
		}
	}

	/** Units that Stockade still has on the shelf, and that linking will ship. By SKU. */
	private static function completed_since_last_link(): array {
		$units = array();
		if ( Connection::is_linked() || ! Linker::is_same_shop() ) {
			return $units;
		}
		foreach ( Record::unsettled_ids() as $id ) {
			$order = wc_get_order( $id );
			if ( $order && $order->has_status( 'completed' ) ) {
				$record = new Record( $id );
				$record->read_parts();
				$units = Units::add( $units, Units::minus( Order_Lines::units( $order ), $record->with_buyer() ) );
			}
		}
		return $units;
	}

	/** Sorts out those that cannot be linked, and gives the rest by id. */
	private function linkable(): array {
		$products = array();
		$seen     = array();
		foreach ( self::unlinked() as $product ) {
			$product->sku   = trim( (string) $product->sku );
			$product->shelf = (int) $product->shelf;
			$product->name  = wp_specialchars_decode( wp_strip_all_tags( $product->name ), ENT_QUOTES );
			$key            = function_exists( 'mb_strtolower' ) ? mb_strtolower( $product->sku ) : strtolower( $product->sku );
			if ( '' === $product->sku ) {
				$this->no_sku[] = $product;
			} elseif ( isset( $seen[ $key ] ) || ! preg_match( '/^\P{Cc}{1,128}$/Du', $product->sku ) ) {
				$this->bad_sku[] = $product;
			} elseif ( in_array( $product->backorders, array( 'yes', 'notify' ), true ) ) {
				$this->backorders[] = $product;
			} else {
				$products[ $product->id ] = $product;
				$seen[ $key ]             = true;
			}
		}
		return $products;
	}

	/** One query, since loading every product would take minutes in a large shop. */
	private static function unlinked(): array {
		global $wpdb;
		$meta = static fn( string $key ): string => $wpdb->prepare( "(SELECT meta_value FROM $wpdb->postmeta WHERE post_id = p.ID AND meta_key = %s LIMIT 1)", $key );
		return $wpdb->get_results(
			"SELECT p.ID AS id, IF(p.post_type = 'product', p.ID, p.post_parent) AS parent, p.post_title AS name,
			{$meta( '_sku' )} AS sku, {$meta( '_stock' )} AS shelf, {$meta( '_backorders' )} AS backorders
			FROM $wpdb->posts p WHERE p.post_type IN ('product', 'product_variation') AND p.post_status NOT IN ('trash', 'auto-draft')
			AND {$meta( '_manage_stock' )} = 'yes' AND {$meta( Products::LINK )} IS NULL ORDER BY p.ID"
		);
	}
}
