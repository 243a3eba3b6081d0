<?php

namespace Stockade;

/** WooCommerce → Stockade, and what its buttons do. */
final class Settings_Page {
	private const ACTION       = 'stockade';
	private const CAPABILITY   = 'manage_woocommerce';
	private const WORK_SECONDS = 10;

	public static function register(): void {
		add_action( 'admin_menu', static fn() => add_submenu_page( 'woocommerce', 'Stockade', 'Stockade', self::CAPABILITY, 'stockade', array( self::class, 'show' ) ), 60 );
		add_action( 'admin_post_' . self::ACTION, array( self::class, 'act' ) );
	}

	public static function url(): string {
		return admin_url( 'admin.php?page=stockade' );
	}

	public static function action_url( string $task, int $order = 0 ): string {
		return wp_nonce_url( add_query_arg( compact( 'task', 'order' ), admin_url( 'admin-post.php?action=' . self::ACTION ) ), self::ACTION );
	}

	public static function show(): void {
		$error   = (string) get_transient( self::error_name() );
		$preview = null;
		delete_transient( self::error_name() );
		try {
			if ( '' !== Connection::get( 'key' ) && ! Connection::is_copy() && Linker::advance( self::WORK_SECONDS ) ) {
				$preview = new Preview();
			}
		} catch ( Unavailable | Refusal $failure ) {
			$error = $failure->getMessage();
		}
		require dirname( PLUGIN_FILE ) . '/views/settings.php';
	}

	public static function act(): void {
		check_admin_referer( self::ACTION );
		if ( ! current_user_can( self::CAPABILITY ) ) {
			wp_die( esc_html__( 'You may not manage this shop.', 'stockade' ), 403 );
		}
		try {
			self::perform( self::input( 'task' ), absint( self::input( 'order' ) ) );
		} catch ( Unavailable | Refusal $failure ) {
			set_transient( self::error_name(), $failure->getMessage(), MINUTE_IN_SECONDS );
		}
		wp_safe_redirect( wp_get_referer() ?: self::url() );
		exit;
	}

	private static function perform( string $task, int $order_id ): void {
		switch ( $task ) {
			case 'connect':
				self::connect( self::input( 'address' ), self::input( 'key' ) );
				break;
			case 'link':
				// A second click finds the tasks of the first.
				Lock::run( 'linker', 0, static fn() => Linker::tasks_left() || Linker::start( 'woocommerce' === self::input( 'counts' ) ) );
				if ( Linker::advance( self::WORK_SECONDS ) ) {
					Mirror::catch_up( self::WORK_SECONDS, self::WORK_SECONDS );
				}
				break;
			case 'moved':
				Connection::settle_here();
				break;
			case 'unlink':
				Hand_Back::run();
				break;
			case 'retry':
				Order_Watcher::follow( $order_id, array( 'is_retry' => true ) );
				break;
			case 'dismiss':
				$order_id ? ( new Record( $order_id ) )->save_problem( '' ) : Notices::dismiss();
				break;
		}
	}

	/** Keeps the old address and key unless the new ones can place orders, and in the same shop. */
	private static function connect( string $address, string $key ): void {
		// People paste the address of whichever page they have open.
		$address = preg_replace( '#(/api/v1\b.*|/shops/.*|/+)$#', '', preg_match( '#^\w+://#', $address ) ? $address : "https://$address" );

		Connection::$trial = compact( 'address', 'key' );
		try {
			self::check_key();
			if ( Connection::is_linked() && false === Linker::is_same_shop() ) {
				throw new Unavailable( __( 'That key is of another Stockade shop. Hand the stock back to WooCommerce first.', 'stockade' ) );
			}
		} finally {
			Connection::$trial = array();
		}
		Connection::set( compact( 'address', 'key' ) );
	}

	/** An empty order changes nothing, and is refused as invalid only if the key may place one. */
	private static function check_key(): void {
		try {
			Api::post( '/orders', array( 'lines' => array() ) );
		} catch ( Refusal $refusal ) {
			if ( $refusal->is( 'invalid_request' ) ) {
				return;
			}
		}
		throw new Unavailable( __( 'Stockade is not at that address. Copy it from its Connections page.', 'stockade' ) );
	}

	private static function input( string $name ): string {
		return sanitize_text_field( wp_unslash( $_REQUEST[ $name ] ?? '' ) );
	}

	private static function error_name(): string {
		return 'stockade_error_' . get_current_user_id();
	}
}
