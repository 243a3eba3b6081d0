<?php

namespace Stockade;

/** Shows Stockade's available units as WooCommerce's stock. The feed says which SKUs to read again. */
final class Mirror {
	private const OPTION = 'stockade_mirror';
	private const PAGE   = 1000;
	/** A restore in Stockade, or a write straight to this database, changes numbers without an event. */
	private const FULL_READ_SECONDS = HOUR_IN_SECONDS;

	public static function mark_stale( array $skus ): void {
		self::with_state(
			10,
			static function ( array &$state ) use ( $skus ): void {
				$state['stale'] = array_merge( $skus, $state['stale'] );
			}
		);
	}

	public static function start_again(): void {
		Lock::run( 'mirror', 10, static fn() => delete_option( self::OPTION ) );
	}

	/** Works for a time. Gives whether every number is then up to date. */
	public static function catch_up( int $seconds, int $wait_seconds = 0 ): bool {
		$is_done = false;
		self::with_state(
			$wait_seconds,
			static function ( array &$state ) use ( $seconds, &$is_done ): void {
				$deadline = time() + $seconds;
				self::read_feed( $state );
				while ( $state['stale'] && time() <= $deadline ) {
					self::show( array_slice( $state['stale'], 0, 100 ) );
					$state['stale'] = array_slice( $state['stale'], 100 );
				}
				$is_done = ! $state['stale'];
			}
		);
		return $is_done;
	}

	/** One request at a time, so that an older number never overwrites a newer. */
	private static function with_state( int $wait_seconds, callable $work ): void {
		Lock::run(
			'mirror',
			$wait_seconds,
			static function () use ( $work ): void {
				Lock::read_afresh();
				$state = get_option( self::OPTION, array() ) + array(
					'stale'   => array(),
					'read_at' => 0,
				);
				try {
					if ( Connection::is_linked() ) {
						$work( $state );
					}
				} finally {
					update_option( self::OPTION, $state, false );
				}
			}
		);
	}

	private static function read_feed( array &$state ): void {
		$page = null;
		try {
			if ( time() < $state['read_at'] + self::FULL_READ_SECONDS ) {
				$page = Api::get( '/events?limit=' . self::PAGE . '&after=' . rawurlencode( $state['cursor'] ) );
			}
		} catch ( Refusal $refusal ) {
			// The cursor is of another shop, so every number is read.
			$page = null;
		}
		$events = $page['items'] ?? array();
		// A bundle has no event of its own when the stock of a part changes.
		$skus = array_column( array_merge( $events, ...array_column( $events, 'bundles' ) ), 'sku' );
		// Far behind, reading every number is quicker than reading every event.
		if ( ! $page || count( $events ) === self::PAGE || self::hides_link( $events ) ) {
			$page             = Api::get( '/events?after=now' );
			$skus             = array_merge( $skus, $state['stale'], array_column( Products::linked(), 'sku' ) );
			$state['read_at'] = time();
		}
		$state['stale']  = array_values( array_unique( array_merge( $skus, $state['stale'] ) ) );
		$state['cursor'] = $page['nextCursor'];
	}

	/** An archived SKU's other codes cannot be read, and a product may be linked by one of them. */
	private static function hides_link( array $events ): bool {
		$archived = array_column( array_filter( $events, static fn( array $event ): bool => 'archive' === ( $event['kind'] ?? '' ) ), 'sku' );
		return (bool) array_diff( $archived, array_column( Products::linked( $archived ), 'sku' ) );
	}

	private static function show( array $skus ): void {
		$found = Api::skus( $skus );
		foreach ( $found as $sku ) {
			$found += array_fill_keys( Api::codes_of( $sku ), $sku );
		}
		$products = Products::linked( array_unique( array_merge( $skus, array_map( 'strval', array_keys( $found ) ) ) ) );
		// A link may be spelt in another letter case.
		$found += Api::skus( array_diff( array_column( $products, 'sku' ), $skus, array_keys( $found ) ) );
		foreach ( $products as $product ) {
			// An archived SKU cannot be ordered.
			$available = $found[ $product->sku ]['available'] ?? 0;
			if ( null === $product->stock || (float) $available !== (float) $product->stock ) {
				Products::show( (int) $product->id, $available );
			}
		}
	}
}
