<?php

namespace Stockade;

/** Sums over arrays of units by SKU code. No result has an entry below 1. */
final class Units {
	public static function add( array $some, array $more ): array {
		foreach ( $more as $sku => $units ) {
			$some[ $sku ] = ( $some[ $sku ] ?? 0 ) + $units;
		}
		return array_filter( $some, static fn( int $units ): bool => $units > 0 );
	}

	public static function minus( array $some, array $fewer ): array {
		return self::add( $some, array_map( static fn( int $units ): int => -$units, $fewer ) );
	}

	public static function least( array $some, array $limit ): array {
		return self::minus( $some, self::minus( $some, $limit ) );
	}

	public static function are_equal( array $some, array $other ): bool {
		return ! self::minus( $some, $other ) && ! self::minus( $other, $some );
	}

	/** Adds up one field of the API's lines. */
	public static function of( array $lines, string $field = 'quantity' ): array {
		$units = array();
		foreach ( $lines as $line ) {
			$units[ $line['sku'] ] = ( $units[ $line['sku'] ] ?? 0 ) + $line[ $field ];
		}
		return array_filter( $units );
	}

	public static function to_lines( array $units ): array {
		$lines = array();
		foreach ( $units as $sku => $quantity ) {
			// PHP turns a key such as "1001" into a number.
			$lines[] = array(
				'sku'      => (string) $sku,
				'quantity' => $quantity,
			);
		}
		return $lines;
	}
}
