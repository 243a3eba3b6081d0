<?php

namespace Stockade;

/**
 * Stops WooCommerce moving the stock of Stockade's lines. It goes line by line, because one order can also have products
 * whose stock WooCommerce still keeps.
 */
final class Own_Moves {
	private static bool $is_reserving = false;

	public static function register(): void {
		add_filter( 'woocommerce_can_reduce_order_stock', array( self::class, 'before_reducing' ), PHP_INT_MAX, 2 );
		add_filter( 'woocommerce_can_restore_order_stock', array( self::class, 'before_restoring' ), PHP_INT_MAX, 2 );
		add_filter( 'woocommerce_can_restock_refunded_items', array( self::class, 'before_restoring' ), PHP_INT_MAX, 2 );
		add_filter( 'woocommerce_prevent_adjust_line_item_product_stock', array( self::class, 'prevents_adjusting' ), 10, 2 );
		add_filter( 'woocommerce_order_hold_stock_minutes', array( self::class, 'before_reserving' ), PHP_INT_MAX, 2 );
		add_filter( 'woocommerce_order_item_quantity', array( self::class, 'quantity_to_reserve' ), PHP_INT_MAX, 3 );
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
		foreach ( $order->get_items() as $item ) {
			$product = $item->get_product();
			if ( $product && $product->managing_stock() && null === Products::sku( $product ) ) {
				self::$is_reserving = true;
				return $minutes;
			}
		}
		return 0;
	}

	public static function after_reserving(): void {
		self::$is_reserving = false;
	}

	/**
	 * @param int|float $quantity
	 * @return int|float
	 */
	public static function quantity_to_reserve( $quantity, \WC_Abstract_Order $order, \WC_Order_Item $item ) {
		return self::$is_reserving && null !== Order_Lines::sku( $item ) ? 0 : $quantity;
	}
}
