<?php

namespace Stockade;

/** Carries out a preview, as a stored list of tasks: a large shop takes several requests, and any of them may be cut off. */
final class Linker {
	private const OPTION = 'stockade_tasks';
	/** Stockade's limit for one product. */
	private const MAX_SKUS = 1000;

	public static function start( bool $uses_own_counts ): void {
		$preview = new Preview();
		Tables::create();
		if ( ! Connection::is_linked() ) {
			self::is_same_shop() ? Tables::clear_settled() : Tables::clear();
		}

		$tasks     = array();
		$by_parent = array();
		foreach ( $preview->created as $product ) {
			$by_parent[ $product->parent ][] = $product;
		}
		foreach ( $by_parent as $parent => $products ) {
			foreach ( array_chunk( $products, self::MAX_SKUS ) as $chunk ) {
				$tasks[] = array( 'create', self::new_product( $parent, $chunk ) );
			}
		}
		foreach ( $uses_own_counts ? $preview->differing : array() as $product ) {
			if ( ! Preview::is_elsewhere( $product->found ) ) {
				$tasks[] = array( 'count', Translator::new_id(), $product->sku, $product->shelf, $product->found['actual'] );
			}
		}
		$tasks[] = array( 'set_joining', 'yes' );
		foreach ( array_chunk( $preview->to_link(), 100 ) as $chunk ) {
			$tasks[] = array( 'link', array_column( $chunk, 'sku', 'id' ) );
		}
		$tasks[] = array( 'list_orders', array_keys( $preview->orders ) );
		$tasks[] = array( 'set_joining', '' );
		update_option( self::OPTION, $tasks, false );
		Connection::settle_here();
	}

	public static function tasks_left(): int {
		return count( get_option( self::OPTION, array() ) );
	}

	public static function abandon(): void {
		update_option( self::OPTION, array(), false );
		Connection::set( array( 'joining' => '' ) );
	}

	/** Works for a time. Gives whether nothing is left. */
	public static function advance( int $seconds ): bool {
		if ( self::tasks_left() ) {
			Lock::run( 'linker', 0, static fn() => self::work_until( time() + $seconds ) );
		}
		return ! self::tasks_left();
	}

	/** Every task can be done twice. */
	private static function work_until( int $deadline ): void {
		Lock::read_afresh();
		$tasks = get_option( self::OPTION, array() );
		try {
			while ( $tasks && time() <= $deadline ) {
				$more = call_user_func_array( array( self::class, $tasks[0][0] ), array_slice( $tasks[0], 1 ) );
				array_splice( $tasks, 0, 1, $more ?? array() );
			}
		} finally {
			update_option( self::OPTION, $tasks, false );
		}
	}

	private static function new_product( int $parent, array $products ): array {
		$clean = static fn( string $text ): string => mb_substr( trim( (string) preg_replace( '/\p{Cc}+/u', ' ', $text ) ), 0, 255 );
		$name  = $clean( wp_specialchars_decode( wp_strip_all_tags( get_post_field( 'post_title', $parent, 'raw' ) ), ENT_QUOTES ) );
		$skus  = array();
		foreach ( $products as $product ) {
			$skus[] = array(
				'code'   => $product->sku,
				// A variation's title starts with its product's.
				'name'   => (string) preg_replace( '/^' . preg_quote( $name, '/' ) . '( - |$)/u', '', $clean( $product->name ) ),
				'actual' => $product->shelf,
			);
		}
		return array(
			'name' => '' === $name ? $products[0]->sku : $name,
			'skus' => $skus,
		);
	}

	private static function create( array $product ): void {
		try {
			Api::post( '/products', $product );
		} catch ( Refusal $refusal ) {
			// After a lost answer they all exist. Any that does not stays unlinked, and is in the next preview.
			if ( ! $refusal->is( 'sku_exists' ) || count( $refusal->problem['lines'] ) < count( $product['skus'] ) ) {
				Notices::add( $product['name'] . ': ' . $refusal->getMessage() );
			}
		}
	}

	private static function count( string $id, string $sku, int $actual, int $expected ): void {
		try {
			Api::post(
				'/stock-changes',
				array(
					'id'      => $id,
					'note'    => 'WooCommerce',
					'changes' => array( compact( 'sku', 'actual' ) + array( 'expectedActual' => $expected ) ),
				)
			);
		} catch ( Refusal $refusal ) {
			/* translators: 1: a SKU, 2: the reason */
			Notices::add( sprintf( __( 'Stockade kept its own count of %1$s. %2$s', 'stockade' ), $sku, $refusal->getMessage() ) );
		}
	}

	/** Checkout waits meanwhile, or a new buyer could take the units of an order that is yet to come over. */
	private static function set_joining( string $joining ): void {
		Connection::set( compact( 'joining' ) );
		Mirror::start_again();
	}

	private static function link( array $skus_by_id ): void {
		global $wpdb;
		$found = Api::skus( $skus_by_id );
		foreach ( $skus_by_id as $id => $sku ) {
			if ( isset( $found[ $sku ] ) ) {
				update_post_meta( $id, Products::LINK, wp_slash( $found[ $sku ]['code'] ) );
				$wpdb->delete( $wpdb->wc_reserved_stock, array( 'product_id' => $id ) );
			}
		}
	}

	/** Orders may have opened or closed since the preview, and those from an earlier link since it ended. */
	private static function list_orders( array $previewed ): array {
		$ids = array_merge( Record::unsettled_ids(), $previewed );
		foreach ( Preview::open_orders() as $order ) {
			$ids[] = $order->get_id();
		}
		return array_map( static fn( int $id ): array => array( 'bring_over', $id ), array_values( array_unique( $ids ) ) );
	}

	private static function bring_over( int $order_id ): void {
		$order = wc_get_order( $order_id );
		if ( $order instanceof \WC_Order ) {
			Order_Lines::claim( $order, true );
			Order_Lines::count_refunds( $order );
		}
		$is_new = ! ( new Record( $order_id ) )->wanted;
		Order_Watcher::follow( $order_id, $is_new ? array( 'is_brought_over' => true ) : array() );
		Sender::send( $order_id, 10 );
	}

	/** Whether the orders from an earlier link are in the shop that the key now opens. Null if there are none. */
	public static function is_same_shop(): ?bool {
		global $wpdb;
		if ( '' === Connection::get( 'site' ) ) {
			return null;
		}
		$order_id = $wpdb->get_var( $wpdb->prepare( 'SELECT order_id FROM %i WHERE sent LIKE %s ORDER BY order_id LIMIT 1', Tables::orders(), '{"parts":[{%' ) );
		try {
			return $order_id ? (bool) Api::get( '/orders/' . ( new Record( (int) $order_id ) )->parts[0]['id'] ) : null;
		} catch ( Refusal $refusal ) {
			return false;
		}
	}
}
