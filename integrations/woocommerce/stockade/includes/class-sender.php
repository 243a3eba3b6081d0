<?php

namespace Stockade;

/** Sends queued steps. A call is stored before it is sent, and sent again as it was until Stockade decides it. */
final class Sender {
	/** Far more than any step needs. */
	private const MAX_CALLS = 50;

	/** The orders that this request has just held, and so need not read again. As keys. */
	private static array $just_held = array();

	/** Sends the oldest steps, for a time. */
	public static function send_oldest( int $seconds ): void {
		$deadline = time() + $seconds;
		foreach ( Queue::oldest( 1000 ) as $place => $order_id ) {
			if ( time() > $deadline ) {
				return;
			}
			self::send( $order_id, 0, $place );
		}
	}

	/** Sends an order's steps unless another request is doing so. Throws the refusal of a checkout. */
	public static function send( int $order_id, int $wait_seconds, int $last_place = PHP_INT_MAX, bool $for_buyer = false ): void {
		Lock::run(
			"order-$order_id",
			$wait_seconds,
			static function () use ( $order_id, $last_place, $for_buyer ): void {
				$steps = Queue::of( $order_id );
				foreach ( $steps as $place => $step ) {
					if ( $place > $last_place ) {
						return;
					}
					if ( 0 === $order_id ) {
						self::adjust( $step );
						Queue::remove( $place );
						continue;
					}
					$record  = new Record( $order_id );
					$refusal = self::apply( $record, $step );
					$is_last = array_key_last( $steps ) === $place;
					if ( $is_last ) {
						Outcome::show( $record, $refusal );
					}
					Queue::remove( $place );
					if ( $is_last && $for_buyer ) {
						if ( $refusal ) {
							throw $refusal;
						}
						self::$just_held[ $order_id ] = true;
					}
				}
			}
		);
	}

	private static function adjust( array $step ): void {
		$change = $step['changes'][0];
		try {
			Api::post( '/stock-changes', $step );
		} catch ( Refusal $refusal ) {
			/* translators: 1: a SKU, 2: a signed number, 3: the reason */
			Notices::add( sprintf( __( 'The stock of %1$s was not changed by %2$+d. %3$s', 'stockade' ), $change['sku'], $change['by'], $refusal->getMessage() ) );
			Mirror::mark_stale( array( $change['sku'] ) );
		}
	}

	private static function apply( Record $record, array $step ): ?Refusal {
		if ( ( $record->step['id'] ?? null ) !== $step['id'] ) {
			// The call of a checkout that was given up may still have been applied.
			self::finish_call( $record, true );
			$record->step = $step;
		}
		$refusal = self::finish_call( $record, true );
		if ( empty( self::$just_held[ $record->order_id ] ) ) {
			$record->read_parts();
		}
		unset( self::$just_held[ $record->order_id ] );

		for ( $calls = 0; $calls < self::MAX_CALLS; $calls++ ) {
			if ( $refusal && ! self::recover( $record, $refusal ) ) {
				break;
			}
			$refusal      = null;
			$record->call = Translator::next_call( $record );
			if ( ! $record->call ) {
				break;
			}
			$record->save();
			$refusal = self::finish_call( $record, false );
		}
		$record->save();
		return $refusal;
	}

	private static function finish_call( Record $record, bool $is_repeat ): ?Refusal {
		if ( ! $record->call ) {
			return null;
		}
		list( 'verb' => $verb, 'part' => $id, 'body' => $body ) = $record->call;

		$refusal = null;
		try {
			$part = Api::post( 'place' === $verb ? '/orders' : "/orders/$id/$verb", $body );
			// A site restored from a backup gives out its order numbers again, and that order is another buyer's.
			if ( 'place' !== $verb || $is_repeat || ! $part['replayed'] ) {
				self::note_answer( $record, $part );
			}
		} catch ( Refusal $error ) {
			$refusal = 'returns' === $verb && $error->is( 'sku_is_bundle' ) && self::note_shelfless( $record, $error ) ? null : $error;
		}
		if ( 'place' === $verb && ( ! $refusal || $refusal->is( 'id_reused', 'order_cancelled' ) ) ) {
			++$record->ids_used;
		}
		$record->call = null;
		$record->save();
		return $refusal;
	}

	private static function note_answer( Record $record, array $part ): void {
		$body = $record->call['body'];
		if ( isset( $body['holdSeconds'] ) ) {
			$record->step['is_timed'] = true;
		}
		if ( isset( $body['restock'] ) ) {
			// A call that an earlier version stored has only its lines.
			$units                  = $record->call['units'] ?? Units::of( $body['lines'] );
			$field                  = $body['restock'] || isset( $record->call['is_shelfless'] ) ? 'restocked' : 'lost';
			$record->step[ $field ] = Units::minus( $record->step[ $field ] ?? array(), $units );
			$record->returned       = Units::add( $record->returned, $units );
		}
		if ( isset( $record->call['is_shelfless'] ) ) {
			Outcome::show_not_restocked( $record->order_id, $record->call['units'] );
		}
		$record->take_parts( array_values( array_replace( array_column( $record->parts, null, 'id' ), array( $part['id'] => $part ) ) ) );
	}

	/** A SKU that has become a bundle has no shelf to go back to. Gives whether the refused return names any such. */
	private static function note_shelfless( Record $record, Refusal $refusal ): bool {
		$sent    = Units::of( $record->call['body']['lines'] );
		$refused = array_filter( $refusal->problem['lines'], static fn( array $line ): bool => 'sku_is_bundle' === $line['code'] );
		$refused = Codes::respell( $refused, Codes::spellings( array_keys( $sent ), array_column( $refused, 'sku' ) ) );
		$found   = array_intersect_key( $record->call['units'] ?? $sent, array_column( $refused, 'code', 'sku' ) );
		$id      = $record->call['part'];

		$record->step['shelfless'][ $id ] = $found + ( $record->step['shelfless'][ $id ] ?? array() );
		return (bool) $found;
	}

	/** Whether the refusal only shows that something changed in Stockade, so that another call can succeed. */
	private static function recover( Record $record, Refusal $refusal ): bool {
		if ( $refusal->is( 'location_not_found' ) ) {
			$record->step['to_main'] = true;
			return true;
		}
		if ( $refusal->is( 'stale_order', 'order_cancelled', 'order_closed', 'order_not_found', 'exceeds_order', 'id_reused' ) ) {
			$record->read_parts();
			return true;
		}
		return false;
	}
}
