<?php

namespace Stockade;

/**
 * Which lines of an order Stockade counts. A line is marked when it is first counted, and stays Stockade's whatever
 * becomes of its product. One whose units WooCommerce took before the product was linked stays WooCommerce's.
 */
final class Order_Lines {
	private const MARK = '_stockade';
	/** WooCommerce's note of the units that a line took. It is kept true, for the day that the stock is handed back. */
	public const REDUCED = '_reduced_stock';

	/** The SKU that the line counts in, or would. `$adopt` takes over a line of WooCommerce's. */
	public static function sku( \WC_Order_Item $item, bool $adopt = false ): ?string {
		if ( ! $item instanceof \WC_Order_Item_Product ) {
			return null;
		}
		$mark = self::mark( $item );
		if ( $mark ) {
			return $mark['sku'];
		}
		$is_old = self::get( $item, self::REDUCED ) && ! self::stored_mark( $item );
		return $is_old && ! $adopt ? null : Products::sku( $item->get_product() ?: null );
	}

	/** Marks the lines that have become Stockade's. */
	public static function claim( \WC_Order $order, bool $adopt = false ): void {
		foreach ( $order->get_items() as $item ) {
			if ( self::mark( $item ) ) {
				continue;
			}
			$sku = self::sku( $item, $adopt );
			if ( null !== $sku ) {
				self::write_mark( $order, $item, $sku );
			} elseif ( self::stored_mark( $item ) ) {
				self::set( $item, self::MARK, '' );
				self::set( $item, self::REDUCED, '' );
			}
		}
	}

	/** The marked lines. */
	public static function of( \WC_Order $order ): array {
		return array_filter( $order->get_items(), static fn( \WC_Order_Item $item ): bool => (bool) self::mark( $item ) );
	}

	/** The units that the buyer is to have, by SKU. */
	public static function units( \WC_Order $order ): array {
		$units = array();
		foreach ( self::of( $order ) as $item ) {
			$units = Units::add( $units, array( self::sku( $item ) => self::kept( $item ) ) );
		}
		ksort( $units, SORT_STRING );
		return $units;
	}

	public static function names( \WC_Order $order ): array {
		$names = array();
		foreach ( self::of( $order ) as $item ) {
			$names[ self::sku( $item ) ] = wp_specialchars_decode( wp_strip_all_tags( $item->get_name() ), ENT_QUOTES );
		}
		return $names;
	}

	/** Counts the order's refunds into its marks. Gives the units that are newly refunded, by SKU. */
	public static function count_refunds( \WC_Order $order ): array {
		$before = self::units( $order );
		foreach ( self::of( $order ) as $item ) {
			self::write_mark( $order, $item, self::sku( $item ) );
		}
		return Units::minus( $before, self::units( $order ) );
	}

	public static function note_reduced( \WC_Order $order, bool $is_reduced, int $at_least = 0 ): void {
		foreach ( self::of( $order ) as $item ) {
			self::set( $item, self::REDUCED, $is_reduced ? (string) max( $at_least, self::kept( $item ) ) : '' );
		}
	}

	private static function kept( \WC_Order_Item $item ): int {
		return max( 0, (int) ceil( $item->get_quantity() ) - self::mark( $item )['refunded'] );
	}

	/** Refunds are counted in the mark, so that none is seen before it is known whether it restocks. */
	private static function write_mark( \WC_Order $order, \WC_Order_Item_Product $item, string $sku ): void {
		$refunded = (int) abs( $order->get_qty_refunded_for_item( $item->get_id() ) );
		$line     = self::identity( $item );
		$link     = Connection::get( 'link' );
		self::set( $item, self::MARK, compact( 'sku', 'refunded', 'line', 'link' ) );
		self::set( $item, '_restock_refunded_items', (string) ( $refunded ?: '' ) );
	}

	private static function mark( \WC_Order_Item $item ): ?array {
		$mark = self::stored_mark( $item );
		return $mark && self::identity( $item ) === $mark['line'] ? $mark : null;
	}

	/** One from an earlier link does not count: that line was handed back. */
	private static function stored_mark( \WC_Order_Item $item ): ?array {
		$mark = self::get( $item, self::MARK );
		return Connection::get( 'link' ) === ( $mark['link'] ?? null ) ? $mark : null;
	}

	/** A mark is void once it is copied to another line, or its line is given another product. */
	private static function identity( \WC_Order_Item_Product $item ): string {
		$id = $item->get_id();
		// The line's own getters give 0 for a product that has been deleted.
		return "$id " . self::get( $item, '_product_id' ) . ' ' . self::get( $item, '_variation_id' );
	}

	/** @return mixed */
	private static function get( \WC_Order_Item $item, string $key ) {
		return wc_get_order_item_meta( $item->get_id(), $key );
	}

	/**
	 * Writes by id, since a request can have several copies of one line.
	 *
	 * @param array|string $value '' deletes it.
	 */
	private static function set( \WC_Order_Item $item, string $key, $value ): void {
		if ( self::get( $item, $key ) !== $value ) {
			'' === $value ? wc_delete_order_item_meta( $item->get_id(), $key ) : wc_update_order_item_meta( $item->get_id(), $key, wp_slash( $value ) );
		}
		if ( $item->get_meta( $key ) !== $value ) {
			$item->read_meta_data( true );
		}
	}
}
