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
			$advice = $refusal->is( 'sale_paused' )
				? __( 'Resume the sale in Stockade and set the status again, or refund the buyer.', 'stockade' )
				: __( 'Add stock in Stockade and set the status again, or refund the buyer.', 'stockade' );
			$order->update_status( 'on-hold', $advice );
		}
	}
}
