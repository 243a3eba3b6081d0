<?php

namespace Stockade;

/** What the seller must see: at the top of every admin page, and on the order. */
final class Notices {
	private const OPTION = 'stockade_notices';
	private const MOST   = 20;

	public static function register(): void {
		add_action( 'admin_notices', array( self::class, 'show' ) );
		add_action( 'woocommerce_admin_order_data_after_order_details', array( self::class, 'show_on_order' ) );
	}

	/** Stays until it is dismissed. The log has those that no longer fit. */
	public static function add( string $text ): void {
		wc_get_logger()->notice( $text, array( 'source' => 'stockade' ) );
		update_option( self::OPTION, array_slice( array_unique( array_merge( array( $text ), get_option( self::OPTION, array() ) ) ), 0, self::MOST ), false );
	}

	public static function dismiss(): void {
		delete_option( self::OPTION );
	}

	public static function show(): void {
		if ( ! current_user_can( 'manage_woocommerce' ) ) {
			return;
		}
		$settings = self::link( Settings_Page::url(), __( 'Open the Stockade settings', 'stockade' ) );
		if ( Connection::is_copy() ) {
			self::notice( 'error', array( esc_html__( 'This site is a copy, or has moved. It sends nothing to Stockade, and linked products cannot be bought until you say which.', 'stockade' ) . $settings ) );
		} elseif ( Connection::is_linked() ) {
			self::show_problems( $settings );
		} elseif ( 'plugins' === get_current_screen()->id ) {
			self::notice( 'info', array( esc_html__( 'WooCommerce keeps its own stock until you link it to Stockade.', 'stockade' ) . $settings ) );
		}

		$lines = array_map( 'esc_html', get_option( self::OPTION, array() ) );
		if ( count( $lines ) === self::MOST ) {
			$lines[] = self::link( admin_url( 'admin.php?page=wc-status&tab=logs&source=stockade' ), __( 'Earlier ones are in the log', 'stockade' ) );
		}
		if ( $lines ) {
			self::notice( 'warning', array_merge( $lines, array( self::link( Settings_Page::action_url( 'dismiss' ), __( 'Dismiss', 'stockade' ) ) ) ) );
		}
	}

	public static function show_on_order( \WC_Order $order ): void {
		$record = Connection::is_linked() ? new Record( $order->get_id() ) : null;
		if ( ! $record || ! $record->wanted ) {
			return;
		}
		$lines = array_map( 'esc_html', array_column( $record->parts, 'id' ) );
		if ( Queue::of( $record->order_id ) ) {
			$lines[] = esc_html__( 'A change is waiting to be sent to Stockade.', 'stockade' );
		}
		if ( '' !== $record->problem ) {
			$lines[] = '<strong>' . esc_html( $record->problem ) . '</strong>' . self::choices( $record->order_id );
		}
		if ( $lines ) {
			echo '<p class="form-field form-field-wide stockade-order">Stockade:<br>' . wp_kses_post( implode( '<br>', $lines ) ) . '</p>';
		}
	}

	private static function show_problems( string $settings ): void {
		$lines = array();
		if ( Api::trouble() ) {
			/* translators: 1: the reason, 2: a number of changes */
			$lines[] = esc_html( sprintf( __( 'Stockade is not answering, so linked products cannot be bought. %1$s Changes waiting to be sent: %2$d.', 'stockade' ), Api::trouble()['message'], Queue::count() ) ) . $settings;
		}
		foreach ( Record::problems( self::MOST ) as $order_id => $problem ) {
			$order   = wc_get_order( $order_id );
			$lines[] = ( $order ? self::link( $order->get_edit_order_url(), '#' . $order->get_order_number() ) : "#$order_id" ) . ' ' . esc_html( $problem ) . self::choices( $order_id );
		}
		if ( $lines ) {
			self::notice( 'error', $lines );
		}
	}

	private static function choices( int $order_id ): string {
		return self::link( Settings_Page::action_url( 'retry', $order_id ), __( 'Try again', 'stockade' ) )
			. ' ·' . self::link( Settings_Page::action_url( 'dismiss', $order_id ), __( 'Dismiss', 'stockade' ) );
	}

	private static function link( string $url, string $text ): string {
		return sprintf( ' <a href="%s">%s</a>', esc_url( $url ), esc_html( $text ) );
	}

	private static function notice( string $type, array $html_lines ): void {
		printf( '<div class="notice notice-%s stockade-notice"><p><strong>Stockade</strong></p><p>%s</p></div>', esc_attr( $type ), wp_kses_post( implode( '</p><p>', $html_lines ) ) );
	}
}
