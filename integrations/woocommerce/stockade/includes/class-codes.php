<?php

namespace Stockade;

/** A product keeps the code that it was linked by, while Stockade answers with the code that the SKU has now. */
final class Codes {
	/**
	 * By any code of a SKU among `$own` and `$answered`: the first of `$own` that finds that SKU. An own code that finds
	 * none gives null. Stockade is asked only if the two lists differ.
	 */
	public static function spellings( array $own, array $answered ): array {
		if ( ! array_diff( $own, $answered ) && ! array_diff( $answered, $own ) ) {
			return array();
		}
		try {
			$found = Api::skus( array_unique( array_merge( $own, $answered ) ) );
		} catch ( Refusal $refusal ) {
			throw new Unavailable( $refusal->getMessage() );
		}
		$first = array();
		foreach ( array_intersect( $own, array_keys( $found ) ) as $code ) {
			$first += array( $found[ $code ]['code'] => (string) $code );
		}
		$spellings = array_fill_keys( $own, null );
		foreach ( $found as $code => $sku ) {
			$spellings[ $code ] = $first[ $sku['code'] ] ?? $sku['code'];
		}
		return $spellings;
	}

	/** The codes of orders' lines. */
	public static function of( array $orders ): array {
		return array_values( array_unique( array_column( array_merge( array(), ...array_column( $orders, 'lines' ) ), 'sku' ) ) );
	}

	/** Anything of the API's, with each `sku` and `bundle` in it spelt anew. */
	public static function respell( array $answer, array $spellings ): array {
		array_walk_recursive(
			$answer,
			static function ( &$value, $field ) use ( $spellings ): void {
				$value = 'sku' === $field || 'bundle' === $field ? $spellings[ $value ] ?? $value : $value;
			}
		);
		return $answer;
	}

	/** The same for units by code. */
	public static function respell_units( array $units, array $spellings ): array {
		return Units::of( self::respell( Units::to_lines( $units ), $spellings ) );
	}
}
