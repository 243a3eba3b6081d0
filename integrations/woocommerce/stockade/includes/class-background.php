<?php

namespace Stockade;

/** The work that no buyer waits for. It is done at the end of requests, and by WP-Cron when there are none. */
final class Background {
	public const CRON = 'stockade_catch_up';

	private const DUE           = 'stockade_due';
	private const EVERY_SECONDS = 2;

	public static function register(): void {
		// Before WooCommerce's own handlers, which must still see the orders and products that this changes.
		add_action( 'shutdown', array( self::class, 'send_own_steps' ), -1 );
		add_action( 'shutdown', array( self::class, 'catch_up_if_due' ), PHP_INT_MAX );
		add_action( self::CRON, static fn() => self::catch_up( 20 ) );
		add_filter( 'cron_schedules', array( self::class, 'add_schedule' ) );
		add_action( 'admin_init', static fn() => wp_next_scheduled( self::CRON ) || wp_schedule_event( time(), self::CRON, self::CRON ) );
	}

	public static function add_schedule( array $schedules ): array {
		$schedules[ self::CRON ] = array(
			'interval' => MINUTE_IN_SECONDS,
			'display'  => 'Stockade',
		);
		return $schedules;
	}

	public static function send_own_steps(): void {
		self::attempt(
			static function (): void {
				Order_Watcher::follow_touched();
				foreach ( Api::is_paused() ? array() : array_keys( Queue::$added ) as $order_id ) {
					Sender::send( $order_id, 2 );
				}
			}
		);
	}

	public static function catch_up_if_due(): void {
		if ( ! Connection::is_linked() || Api::is_paused() || ( ! Queue::$added && microtime( true ) < (float) get_option( self::DUE ) ) ) {
			return;
		}
		update_option( self::DUE, (string) ( microtime( true ) + self::EVERY_SECONDS ), false );
		// Where the server can, it lets the visitor go first.
		foreach ( array( 'fastcgi_finish_request', 'litespeed_finish_request' ) as $finish ) {
			if ( function_exists( $finish ) ) {
				$finish();
			}
		}
		self::catch_up( 1 );
	}

	public static function catch_up( int $seconds ): void {
		self::attempt(
			static function () use ( $seconds ): void {
				if ( Linker::advance( $seconds ) ) {
					Lock::run( 'queue', 0, static fn() => Sender::send_oldest( $seconds ) );
					Mirror::catch_up( $seconds );
				}
			}
		);
		// A variation's parent follows it in one of WooCommerce's handlers, which has already run.
		\WC_Post_Data::do_deferred_product_sync();
	}

	/** What fails stays queued, and the admin notice says why. */
	private static function attempt( callable $work ): void {
		try {
			if ( Connection::is_linked() ) {
				$work();
			}
		} catch ( Unavailable | Refusal $error ) {
			wc_get_logger()->warning( $error->getMessage(), array( 'source' => 'stockade' ) );
		}
	}
}
