<?php

namespace Stockade;

/** An order's lines name a bundle, while its shipments list the bundle's parts, each with `bundle`. */
final class Returns {
	/** What one shipment of a Stockade order had, by the codes of the order's lines. */
	public static function units_in( array $order, array $shipment ): array {
		$lines = $shipment['lines'] ?? array();
		$units = Units::of( self::of_bundle( $lines, null ) );
		foreach ( self::bundles_in( $order ) as $bundle ) {
			$parts = Units::of( self::of_bundle( $lines, $bundle['sku'] ) );
			$units = Units::add( $units, array( $bundle['sku'] => self::made_of( $parts, $bundle['parts'] ) ) );
		}
		return $units;
	}

	/**
	 * As many of the units as a Stockade order has with its buyer. Gives the `lines` of their return, each with the
	 * location that it left if `$is_placed`, and the `units` that those come to.
	 */
	public static function plan( array $order, array $wanted, bool $is_placed ): array {
		$shipped = array_merge( array(), ...array_column( $order['shipments'], 'lines' ) );
		$lines   = self::retrace( self::of_bundle( $shipped, null ), Units::of( $order['lines'], 'returned' ), $wanted );
		$units   = Units::of( $lines );
		foreach ( self::bundles_in( $order ) as $bundle ) {
			$count = min( $wanted[ $bundle['sku'] ] ?? 0, $bundle['shipped'] - $bundle['returned'] );
			$more  = $count > 0 ? self::retrace_bundle( self::of_bundle( $shipped, $bundle['sku'] ), $bundle, $count ) : array();
			$lines = array_merge( $lines, $more );
			$units = Units::add( $units, $more ? array( $bundle['sku'] => $count ) : array() );
		}
		$lines = $is_placed ? $lines : array_map( static fn( array $line ): array => array_diff_key( $line, array( 'location' => 0 ) ), $lines );
		return compact( 'lines', 'units' );
	}

	/** Part by part, if they left from several locations or one of them has come back alone. */
	private static function retrace_bundle( array $shipped, array $bundle, int $count ): array {
		$each     = Units::of( $bundle['parts'] );
		$times    = static fn( int $bundles ): array => array_map( static fn( int $units ): int => $units * $bundles, $each );
		$returned = Units::of( $bundle['parts'], 'returned' );
		$lines    = self::retrace( $shipped, $returned, Units::minus( $times( $bundle['returned'] + $count ), $returned ) );
		if ( 1 !== count( array_unique( array_column( $lines, 'location' ) ) ) || ! Units::are_equal( Units::of( $lines ), $times( $count ) ) ) {
			return $lines;
		}
		return array( Units::to_lines( array( $bundle['sku'] => $count ) )[0] + array( 'location' => $lines[0]['location'] ) );
	}

	/** The shipped lines that the wanted units were in. The earliest are taken to be back already. */
	private static function retrace( array $shipped, array $returned, array $wanted ): array {
		$lines = array();
		foreach ( $shipped as $line ) {
			$units    = Units::of( array( $line ) );
			$share    = Units::least( Units::minus( $units, $returned ), $wanted );
			$returned = Units::minus( $returned, $units );
			$wanted   = Units::minus( $wanted, $share );
			if ( $share ) {
				$lines[] = Units::to_lines( $share )[0] + array_intersect_key( $line, array_flip( array( 'location', 'bundle' ) ) );
			}
		}
		return $lines;
	}

	private static function bundles_in( array $order ): array {
		return array_filter( $order['lines'], static fn( array $line ): bool => ! empty( $line['parts'] ) );
	}

	/** With null, the lines that are of no bundle. */
	private static function of_bundle( array $lines, ?string $bundle ): array {
		return array_filter( $lines, static fn( array $line ): bool => ( $line['bundle'] ?? null ) === $bundle );
	}

	private static function made_of( array $units, array $parts ): int {
		return min( array_map( static fn( array $part ): int => intdiv( $units[ $part['sku'] ] ?? 0, $part['quantity'] ), $parts ) );
	}
}
