<?php

namespace Stockade;

/** Tells the seller what could not be applied to an order. */
final class Outcome {
	public static function show( Record $record, ?Refusal $refusal ): void {
		$step  = $record->step;
		$gone  = Units::minus( $record->with_buyer(), $step['lines'] );
		$order = $refusal || $gone ? wc_get_order( $record->order_id ) : null;
		// A buyer who is refused at checkout is told, and has paid nothing.
		if ( ! $order || ! empty( $step['at_checkout'] ) ) {
			if ( '' !== $record->problem && ! $refusal ) {
				$record->save_problem( '' );
			}
			return;
		}

		$problem = $refusal
			/* translators: %s: the reason */
			? sprintf( __( 'Stockade could not update the stock for this order. %s', 'stockade' ), $refusal->explain( Order_Lines::names( $order ), $record->reserved() ) )
			/* translators: %s: SKUs */
			: sprintf( __( 'Units of %s had already shipped in Stockade, so they were not put back. Record a return there if they come back.', 'stockade' ), implode( ', ', array_keys( $gone ) ) );
		if ( $problem !== $record->problem ) {
			$record->save_problem( $problem );
			$order->add_order_note( esc_html( $problem ) );
		}
		if ( $refusal && $order->is_paid() ) {
			$order->update_status( 'on-hold', self::advice( $refusal ) );
		}
	}

	/** Of units that shipped before their SKU became a bundle. Nothing says what was in them. */
	public static function show_not_restocked( int $order_id, array $units ): void {
		$order = wc_get_order( $order_id );
		foreach ( $units as $sku => $count ) {
			/* translators: 1: a SKU, 2: an order number, 3: a number of units */
			$text = sprintf( __( '%1$s has become a bundle since order #%2$s, so the %3$d that came back added no stock. Count its parts in Stockade.', 'stockade' ), $sku, $order ? $order->get_order_number() : $order_id, $count );
			Notices::add( $text );
			if ( $order ) {
				$order->add_order_note( esc_html( $text ) );
			}
		}
	}

	private static function advice( Refusal $refusal ): string {
		if ( $refusal->is( 'sku_in_sale' ) ) {
			return __( 'Set the status again once the sale has ended, or refund the buyer.', 'stockade' );
		}
		return $refusal->is( 'sale_paused' )
			? __( 'Resume the sale in Stockade and set the status again, or refund the buyer.', 'stockade' )
			: __( 'Add stock in Stockade and set the status again, or refund the buyer.', 'stockade' );
	}
}
