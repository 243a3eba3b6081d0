<?php

namespace Stockade;

use Automattic\WooCommerce\StoreApi\Exceptions\RouteException;

/** Holds an order's stock before the buyer pays, or stops the checkout. */
final class Checkout {
	/** In the buyer's session: the order that they last tried to pay for. */
	private const LAST_ORDER   = 'stockade_order';
	private const WAIT_SECONDS = 10;

	/** The units that the buyer's last order holds, by order id. */
	private static array $own_holds = array();

	public static function register(): void {
		add_action( 'woocommerce_checkout_order_processed', array( self::class, 'on_classic' ), 1 );
		add_action( 'woocommerce_store_api_checkout_order_processed', array( self::class, 'on_block' ), 1 );
		add_action( 'woocommerce_before_pay_action', array( self::class, 'on_pay_page' ), 1 );
		add_filter( 'woocommerce_product_get_stock_quantity', array( self::class, 'with_own_hold' ), 10, 2 );
		add_filter( 'woocommerce_product_variation_get_stock_quantity', array( self::class, 'with_own_hold' ), 10, 2 );
		add_filter( 'woocommerce_product_is_in_stock', static fn( $is, \WC_Product $product ): bool => $is || self::own_hold( $product ) > 0, 10, 2 );
	}

	/** Express-payment plugins fire this hook too, some with only the id, with no session, or after the payment. */
	public static function on_classic( int $order_id ): void {
		$order  = wc_get_order( $order_id );
		$reason = $order && ! $order->is_paid() ? self::hold( $order, (bool) WC()->session ) : null;
		if ( null !== $reason ) {
			throw new \Exception( esc_html( $reason ) );
		}
	}

	public static function on_block( \WC_Order $order ): void {
		// This hook also serves the payment of an order that did not come from the cart.
		$reason = self::hold( $order, WC()->cart && $order->has_cart_hash( WC()->cart->get_cart_hash() ) );
		if ( null !== $reason ) {
			// Not 409, which makes the checkout block look for a new cart in the answer.
			throw new RouteException( 'stockade_refused', esc_html( $reason ), 400 );
		}
	}

	public static function on_pay_page( \WC_Order $order ): void {
		$reason = self::hold( $order, false );
		if ( null !== $reason ) {
			wc_add_notice( esc_html( $reason ), 'error' );
		}
	}

	/**
	 * WooCommerce checks a cart against the available units, which leave out those that this very buyer holds.
	 *
	 * @param int|float|null $quantity
	 * @return int|float|null
	 */
	public static function with_own_hold( $quantity, \WC_Product $product ) {
		$own = self::own_hold( $product );
		return $own ? (int) $quantity + $own : $quantity;
	}

	private static function own_hold( \WC_Product $product ): int {
		$order_id = WC()->session && ! Products::$is_writing ? (int) WC()->session->get( self::LAST_ORDER ) : 0;
		if ( ! $order_id ) {
			return 0;
		}
		if ( ! isset( self::$own_holds[ $order_id ] ) ) {
			$record                       = new Record( $order_id );
			self::$own_holds[ $order_id ] = self::is_unpaid( $record ) ? $record->reserved() : array();
		}
		return self::$own_holds[ $order_id ][ (string) Products::sku( $product ) ] ?? 0;
	}

	private static function is_unpaid( Record $record ): bool {
		return 'held' === ( $record->wanted['stage'] ?? '' ) && 'held' === ( $record->open_part()['status'] ?? '' );
	}

	/** Gives why the buyer cannot pay, or null. */
	private static function hold( \WC_Order $order, bool $is_from_cart ): ?string {
		Order_Lines::claim( $order );
		$last_id = $is_from_cart ? (int) WC()->session->get( self::LAST_ORDER ) : 0;
		$id      = $order->get_id();
		try {
			if ( ! Order_Lines::units( $order ) ) {
				return null;
			}
			if ( Connection::is_copy() || '' !== Connection::get( 'joining' ) || ! Lock::run( "order-$id", self::WAIT_SECONDS, static fn() => self::send( $order, $last_id ) ) ) {
				throw new Unavailable();
			}
		} catch ( Refusal $refusal ) {
			return $refusal->explain( Order_Lines::names( $order ), ( new Record( $id ) )->reserved() );
		} catch ( Unavailable $error ) {
			return __( 'We could not check the stock just now, and you have not been charged. Please try again in a moment.', 'stockade' );
		}
		// Or the old failure would free the stock while the buyer is paying.
		if ( $order->has_status( 'failed' ) ) {
			$order->update_status( 'pending' );
		}
		return null;
	}

	private static function send( \WC_Order $order, int $last_id ): void {
		$id = $order->get_id();
		Order_Watcher::queue(
			$order,
			array(
				'stage'       => 'held',
				'at_checkout' => true,
			)
		);
		if ( $last_id && $last_id !== $id ) {
			Lock::run( "order-$last_id", self::WAIT_SECONDS, static fn() => self::inherit_hold( $order, $last_id ) );
		}
		if ( WC()->session ) {
			WC()->session->set( self::LAST_ORDER, $id );
		}
		try {
			Sender::send( $id, 0, PHP_INT_MAX, true );
		} catch ( Unavailable $error ) {
			// The buyer may never come back, so whatever this attempt took is freed once Stockade answers.
			$steps  = Queue::of( $id );
			$record = new Record( $id );
			Queue::remove( (int) array_key_last( $steps ) );
			if ( $record->call && ! $record->reserved() ) {
				Queue::add( $id, array( 'stage' => 'closed' ) + end( $steps ) );
			}
			throw $error;
		}
	}

	/** WooCommerce makes a new order for a changed cart. It takes over the hold, so the buyer never competes with it. */
	private static function inherit_hold( \WC_Order $order, int $last_id ): void {
		try {
			Sender::send( $last_id, 0 );
		} catch ( Unavailable $error ) {
			// The new order's own call is about to say so.
			return;
		}
		$old = new Record( $last_id );
		$new = new Record( $order->get_id() );
		if ( ! self::is_unpaid( $old ) || $old->call || $new->open_part() ) {
			return;
		}
		$new->parts[] = array_pop( $old->parts );
		// In this order, a crash in between leaves a hold that expires, and never one that two orders count on.
		$old->save();
		$new->save();
		$old_order = wc_get_order( $last_id );
		if ( $old_order ) {
			/* translators: %s: an order number */
			$old_order->add_order_note( sprintf( __( 'The buyer changed their cart, and the stock that was held went to order #%s.', 'stockade' ), $order->get_order_number() ) );
		}
	}
}
