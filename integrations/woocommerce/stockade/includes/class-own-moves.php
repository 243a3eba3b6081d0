<?php

namespace Stockade;

/**
 * Stops WooCommerce moving the stock of Stockade's lines. It goes line by line, because one order can also have products
 * whose stock WooCommerce still keeps.
 */
final class Own_Moves {
	/** Stockade's lines in the order that WooCommerce is reserving stock for. */
	private static int $lines_to_pass = 0;

	public static function register(): void {
		add_filter( 'woocommerce_can_reduce_order_stock', array( self::class, 'before_reducing' ), PHP_INT_MAX, 2 );
		add_filter( 'woocommerce_can_restore_order_stock', array( self::class, 'before_restoring' ), PHP_INT_MAX, 2 );
		add_filter( 'woocommerce_can_restock_refunded_items', array( self::class, 'before_restoring' ), PHP_INT_MAX, 2 );
		add_filter( 'woocommerce_prevent_adjust_line_item_product_stock', array( self::class, 'prevents_adjusting' ), 10, 2 );
		add_filter( 'woocommerce_order_hold_stock_minutes', array( self::class, 'before_reserving' ), PHP_INT_MAX, 2 );
		add_filter( 'woocommerce_product_backorders_allowed', array( self::class, 'passes_over' ), PHP_INT_MAX, 3 );
	}

	/** WooCommerce passes over a line that says it has been reduced. */
	public static function before_reducing( ?bool $may, \WC_Order $order ): bool {
		Order_Lines::claim( $order );
		Order_Lines::note_reduced( $order, true, 1 );
		Order_Watcher::touch( $order->get_id() );
		return (bool) $may;
	}

	/** And it puts nothing back for one that does not. */
	public static function before_restoring( ?bool $may, \WC_Order $order ): bool {
		Order_Lines::note_reduced( $order, false );
		Order_Watcher::touch( $order->get_id() );
		return (bool) $may;
	}

	public static function prevents_adjusting( ?bool $prevents, \WC_Order_Item $item ): bool {
		return $prevents || null !== Order_Lines::sku( $item );
	}

	public static function before_reserving( int $minutes, \WC_Order $order ): int {
		$products = array_filter( array_map( static fn( $item ) => $item->get_product(), $order->get_items() ) );
		$tracked  = array_filter( $products, static fn( \WC_Product $product ): bool => (bool) $product->managing_stock() );
		$linked   = array_filter( $tracked, static fn( \WC_Product $product ): bool => null !== Products::sku( $product ) );
		if ( $linked && count( $linked ) === count( $tracked ) ) {
			return 0;
		}
		self::$lines_to_pass = $minutes ? count( $linked ) : 0;
		return $minutes;
	}

	/** WooCommerce reserves nothing for a line that allows backorders, and asks once for each. */
	public static function passes_over( ?bool $allows, int $id, \WC_Product $product ): bool {
		if ( self::$lines_to_pass > 0 && null !== Products::sku( $product ) ) {
			--self::$lines_to_pass;
			return true;
		}
		return (bool) $allows;
	}
}
