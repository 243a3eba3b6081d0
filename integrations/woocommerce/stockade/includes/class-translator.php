<?php

namespace Stockade;

/**
 * Gives the next call that brings Stockade in line with a step, as `verb`, `part` (the Stockade order's id) and `body`.
 * A return also has its `units`, since its lines may be the parts of a bundle. It `is_shelfless` if they should be
 * restocked, but their SKU has become a bundle since they shipped.
 *
 * A step has a `stage`, and as `lines` the units that the buyer is to have in the end. One that comes from a refund also
 * has its units as `restocked` or `lost`.
 *
 * held       unpaid, for the shop's "Hold stock" minutes
 * awaited    on hold, for as long as Stockade allows
 * paid       to be packed
 * shipped    completed
 * closed     failed, refunded or deleted: what has not shipped is freed
 * cancelled  the same, and a completion is undone
 */
final class Translator {
	private const OWN_PREFIX = 'woo-';

	public static function next_call( Record $record ): ?array {
		return self::write_off( $record ) ?? self::restock( $record ) ?? self::follow_stage( $record );
	}

	public static function new_id(): string {
		return self::OWN_PREFIX . wp_generate_uuid4();
	}

	/** Units refunded without restocking never go back on sale. Only shipped units can be returned, so they ship first. */
	private static function write_off( Record $record ): ?array {
		$step    = $record->step;
		$part    = $record->open_part();
		$is_paid = $part && 'paid' === $part['status'];
		$taken   = Units::add( $record->with_buyer(), $is_paid || 'awaited' === $step['stage'] ? $record->reserved() : array() );
		$lost    = Units::least( $step['lost'] ?? array(), Units::minus( $taken, $step['lines'] ) );
		$unsent  = Units::minus( $lost, $record->with_buyer() );
		if ( ! $unsent ) {
			return self::take_back( $record, $lost, false );
		}
		foreach ( $record->open_parts() as $open ) {
			$share = Units::least( $unsent, Record::unshipped( $open ) );
			if ( $share ) {
				return 'paid' === $open['status'] ? self::change( 'shipments', $open, array( 'lines' => Units::to_lines( $share ) ) ) : self::call( 'pay', $open['id'] );
			}
		}
		return null;
	}

	/** What was shipped in Stockade itself has really left, so only a refund with restocking says that it is back. */
	private static function restock( Record $record ): ?array {
		$completed = array();
		foreach ( $record->parts as $part ) {
			foreach ( $part['shipments'] as $shipment ) {
				if ( 0 === strpos( $shipment['id'], self::OWN_PREFIX ) ) {
					$completed = Units::add( $completed, Returns::units_in( $part, $shipment ) );
				}
			}
		}
		$allowed = Units::add( $record->step['restocked'] ?? array(), Units::minus( $completed, $record->total( 'returned' ) ) );
		$staying = Units::add( $record->step['lines'], $record->unreturned() );
		return self::take_back( $record, Units::least( Units::minus( $record->with_buyer(), $staying ), $allowed ), true );
	}

	/** Returns as many of the units as one part has. Each goes back to the location that it left. */
	private static function take_back( Record $record, array $units, bool $restock ): ?array {
		foreach ( $record->parts as $part ) {
			$shelfless = $restock ? array_intersect_key( $units, $record->step['shelfless'][ $part['id'] ] ?? array() ) : array();
			$call      = self::return_of( $record, $part, $shelfless, false );
			$call      = $call ? $call + array( 'is_shelfless' => true ) : self::return_of( $record, $part, $units, $restock );
			if ( $call ) {
				return $call;
			}
		}
		return null;
	}

	private static function return_of( Record $record, array $part, array $wanted, bool $restock ): ?array {
		list( 'lines' => $lines, 'units' => $units ) = Returns::plan( $part, $wanted, $restock && empty( $record->step['to_main'] ) );
		return $lines ? self::change( 'returns', $part, compact( 'lines', 'restock' ) ) + compact( 'units' ) : null;
	}

	private static function follow_stage( Record $record ): ?array {
		$step    = $record->step;
		$parts   = $record->open_parts();
		$newest  = array_pop( $parts );
		$is_paid = in_array( $step['stage'], array( 'paid', 'shipped' ), true );
		$is_over = in_array( $step['stage'], array( 'closed', 'cancelled' ), true );
		$wanted  = $is_over ? array() : Units::minus( $step['lines'], $record->with_buyer() );
		if ( ! $newest ) {
			return $wanted ? self::place( $record, $wanted, $is_paid ) : null;
		}

		// An older part keeps what it has, so that no unit is taken twice, or let go in between.
		foreach ( $parts as $part ) {
			$share = Units::least( $wanted, Record::unshipped( $part ) );
			$call  = self::follow_part( $step, $part, $share, $is_paid );
			if ( $call ) {
				return $call;
			}
			$wanted = Units::minus( $wanted, $share );
		}
		return self::follow_part( $step, $newest, $wanted, $is_paid );
	}

	/** `$wanted` is what the part should have left to ship. */
	private static function follow_part( array $step, array $part, array $wanted, bool $is_paid ): ?array {
		$is_hold = 'paid' !== $part['status'];
		// Limits count by buyer, and an order's buyer cannot change.
		if ( ! $wanted || ( $is_hold && ! empty( $step['at_checkout'] ) && $step['buyer'] !== $part['buyer'] ) ) {
			return self::call( 'cancel', $part['id'] );
		}
		$hold = $is_hold && ! $is_paid && empty( $step['is_timed'] ) ? array( 'holdSeconds' => $step['hold_seconds'] ) : array();
		if ( $hold || ! Units::are_equal( $wanted, Record::unshipped( $part ) ) ) {
			$whole = array(
				'lines'           => Units::to_lines( Units::add( $wanted, Units::of( $part['lines'], 'shipped' ) ) ),
				'expectedVersion' => $part['version'],
			);
			return self::change( 'amendments', $part, $whole + $hold );
		}
		if ( $is_paid && $is_hold ) {
			return self::call( 'pay', $part['id'] );
		}
		return 'shipped' === $step['stage'] ? self::change( 'shipments', $part, array() ) : null;
	}

	private static function place( Record $record, array $units, bool $is_paid ): array {
		$id = self::OWN_PREFIX . Connection::get( 'site' ) . "-$record->order_id" . ( $record->ids_used ? '-' . ( $record->ids_used + 1 ) : '' );
		return self::call(
			'place',
			$id,
			array(
				'id'          => $id,
				'lines'       => Units::to_lines( $units ),
				'paid'        => $is_paid,
				'holdSeconds' => $record->step['hold_seconds'],
				'buyer'       => $record->step['buyer'],
				'channel'     => mb_substr( Connection::site_name(), 0, 128 ),
				'note'        => $record->step['note'],
			)
		);
	}

	private static function change( string $verb, array $part, array $body ): array {
		return self::call( $verb, $part['id'], array( 'id' => self::new_id() ) + $body );
	}

	private static function call( string $verb, string $part, ?array $body = null ): array {
		return compact( 'verb', 'part', 'body' );
	}
}
