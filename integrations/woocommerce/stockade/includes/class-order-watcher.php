<?php

namespace Stockade;

/** Turns changes of orders into queued steps. */
final class Order_Watcher {
	public const REDUCED_STAGES = array( 'awaited', 'paid', 'shipped' );

	private const STAGES = array(
		'pending'        => 'held',
		'on-hold'        => 'awaited',
		'processing'     => 'paid',
		'completed'      => 'shipped',
		'cancelled'      => 'cancelled',
		'failed'         => 'closed',
		'refunded'       => 'closed',
		'trash'          => 'closed',
		'auto-draft'     => 'closed',
		'checkout-draft' => 'closed',
	);

	private const LONGEST_HOLD_SECONDS = 30 * DAY_IN_SECONDS;
	private const DEFAULT_HOLD_MINUTES = 60;

	/** The orders that this request has changed, each with whether it has gained a line or a status. */
	private static array $touched = array();

	/** Whether the refund under way restocks, by order id. */
	private static array $restocks = array();

	public static function register(): void {
		foreach ( array( 'update', 'trash', 'untrash', 'delete' ) as $change ) {
			add_action( "woocommerce_{$change}_order", array( self::class, 'touch' ) );
		}
		foreach ( array( 'trashed_post', 'untrashed_post', 'before_delete_post' ) as $hook ) {
			add_action( $hook, static fn( int $id ) => 'shop_order' === get_post_type( $id ) && self::touch( $id ) );
		}
		add_action( 'woocommerce_new_order', static fn( int $id ) => self::touch( $id, true ) );
		add_action( 'woocommerce_new_order_item', static fn( $id, $item, $order_id ) => self::touch( (int) $order_id, true ), 10, 3 );
		add_action( 'woocommerce_update_order_item', static fn( int $id ) => self::touch( wc_get_order_id_by_order_item_id( $id ) ) );
		add_action( 'woocommerce_before_delete_order_item', static fn( int $id ) => self::touch( wc_get_order_id_by_order_item_id( $id ) ) );
		add_action( 'woocommerce_order_status_changed', array( self::class, 'on_status' ), 1, 4 );
		add_action( 'woocommerce_create_refund', array( self::class, 'before_refund' ), 10, 2 );
		// A refund of everything closes the order before it says that it is made, which would free units that it writes off.
		add_action( 'woocommerce_order_fully_refunded', array( self::class, 'on_refund' ), 1 );
		add_action( 'woocommerce_refund_created', static fn( $id, array $args ) => self::on_refund( (int) $args['order_id'] ), 10, 2 );
	}

	/** An order is saved many times in a request, and is whole only at the end. */
	public static function touch( int $order_id, bool $has_news = false ): void {
		if ( $order_id ) {
			self::$touched[ $order_id ] = $has_news || ! empty( self::$touched[ $order_id ] );
		}
	}

	public static function follow_touched(): void {
		if ( self::$touched ) {
			Lock::read_afresh();
		}
		foreach ( array_keys( self::$touched ) as $order_id ) {
			self::follow( $order_id );
		}
		self::$touched = array();
	}

	/** Stored at once, so that a payment is not lost with a request that is killed. */
	public static function on_status( int $order_id, string $from, string $to, \WC_Order $order ): void {
		self::touch( $order_id, true );
		if ( 'pending' !== $to ) {
			self::queue( $order );
		}
	}

	public static function before_refund( \WC_Order_Refund $refund, array $args ): void {
		self::$restocks[ $refund->get_parent_id() ] = ! empty( $args['restock_items'] );
		self::follow( $refund->get_parent_id() );
	}

	public static function on_refund( int $order_id ): void {
		if ( ! isset( self::$restocks[ $order_id ] ) ) {
			return;
		}
		$fate = self::$restocks[ $order_id ] ? 'restocked' : 'lost';
		unset( self::$restocks[ $order_id ] );
		$order = wc_get_order( $order_id );
		$units = Order_Lines::count_refunds( $order );
		self::queue( $order, $units ? array( $fate => $units ) : array() );
	}

	/** `$extra` goes into the step, and queues one even if nothing has changed. */
	public static function follow( int $order_id, array $extra = array() ): void {
		$order = wc_get_order( $order_id );
		if ( $order instanceof \WC_Order ) {
			self::queue( $order, $extra );
			return;
		}
		$record = new Record( $order_id );
		if ( ! $order && $record->wanted ) {
			$wanted = array( 'stage' => 'closed' ) + $record->wanted;
			Queue::add( $order_id, $wanted );
			$record->save_wanted( $wanted );
		}
	}

	public static function queue( \WC_Order $order, array $extra = array() ): void {
		if ( 'shop_order' !== $order->get_type() ) {
			return;
		}
		$record = new Record( $order->get_id() );
		$stage  = $extra['stage'] ?? self::stage( $order, $record );
		// A buyer's order is first held by their checkout, which can tell them of a refusal.
		if ( 'held' === $stage && ! $extra && ! $record->wanted && in_array( $order->get_created_via(), array( 'checkout', 'store-api' ), true ) ) {
			return;
		}
		// Merely saving an order that was completed before the link must not ship it again.
		if ( in_array( $stage, array( 'held', 'awaited', 'paid' ), true ) || ( 'shipped' === $stage && ! empty( self::$touched[ $order->get_id() ] ) ) ) {
			Order_Lines::claim( $order );
		}
		$is_reduced = in_array( $stage, self::REDUCED_STAGES, true );
		Order_Lines::note_reduced( $order, $is_reduced || ( $order->has_status( array( 'refunded', 'trash' ) ) && $record->with_buyer() ) );

		$lines  = 'cancelled' === $stage ? array() : Order_Lines::units( $order );
		$wanted = compact( 'stage', 'lines' );
		if ( $record->wanted ? $wanted === $record->wanted && ! $extra : ! $lines ) {
			return;
		}
		// The row comes first, because whoever sends the step writes to it.
		if ( ! $record->wanted ) {
			$record->save_wanted( array( 'stage' => 'closed' ) + $wanted );
		}
		Queue::add( $order->get_id(), $wanted + $extra + self::details( $order, $stage ) );
		$record->save_wanted( $wanted );
	}

	public static function hold_seconds(): int {
		$minutes = absint( get_option( 'woocommerce_hold_stock_minutes' ) ) ?: self::DEFAULT_HOLD_MINUTES;
		return min( $minutes * MINUTE_IN_SECONDS, self::LONGEST_HOLD_SECONDS );
	}

	/** A status of another plugin's leaves the order where it was, unless it has been paid for. */
	private static function stage( \WC_Order $order, Record $record ): string {
		$before  = $record->wanted['stage'] ?? 'closed';
		$is_paid = $order->is_paid() || ( $order->get_date_paid() && in_array( $before, array( 'held', 'awaited' ), true ) );
		$stage   = self::STAGES[ $order->get_status() ] ?? ( $is_paid && 'shipped' !== $before ? 'paid' : $before );
		return apply_filters( 'stockade_order_stage', $stage, $order );
	}

	private static function details( \WC_Order $order, string $stage ): array {
		$email = strtolower( trim( $order->get_billing_email() ) );
		return array(
			'buyer'        => strlen( $email ) > 128 ? hash( 'sha256', $email ) : ( $email ?: null ),
			'note'         => mb_substr( 'WooCommerce #' . $order->get_order_number(), 0, 200 ),
			'hold_seconds' => 'awaited' === $stage ? self::LONGEST_HOLD_SECONDS : self::hold_seconds(),
		);
	}
}
