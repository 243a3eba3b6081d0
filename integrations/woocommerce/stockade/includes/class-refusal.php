<?php

namespace Stockade;

/** Stockade decided against a call, and nothing changed. */
final class Refusal extends \Exception {
	/** The problem details, with `code` and the numbers. */
	public array $problem;

	public function __construct( array $problem ) {
		parent::__construct( (string) ( $problem['detail'] ?? $problem['code'] ) );
		$this->problem = $problem;
	}

	public function is( string ...$codes ): bool {
		return in_array( $this->problem['code'], $codes, true );
	}

	/** In words for a buyer or a seller. `$names` and `$own`, the units that the order already holds, are by SKU. */
	public function explain( array $names, array $own = array() ): string {
		$problem = $this->problem;
		if ( $this->is( 'sale_sold_out' ) ) {
			$problem['lines'] = array( $problem );
		}
		if ( $this->is( 'insufficient_stock', 'sale_sold_out', 'sku_not_found' ) ) {
			return self::explain_shortage( self::in_own_codes( $problem['lines'], $names ), $names, $own, $this->is( 'insufficient_stock' ) );
		}
		if ( $this->is( 'sku_in_sale' ) && isset( $problem['lines'][0]['bundle'] ) ) {
			$sku = self::in_own_codes( array( array( 'sku' => $problem['lines'][0]['bundle'] ) ), $names )[0]['sku'];
			/* translators: %s: a product */
			return sprintf( __( '“%s” cannot be ordered while one of its items is in a sale.', 'stockade' ), $names[ $sku ] ?? $sku );
		}
		if ( ! $this->is( 'buyer_limit', 'sale_not_started', 'sale_paused', 'sale_ended' ) ) {
			return $this->getMessage();
		}

		$name = implode( ', ', array_intersect_key( $names, self::skus_of_sale( $problem['sale'], $names ) ) ?: $names );
		if ( $this->is( 'buyer_limit' ) ) {
			/* translators: 1: products, 2 and 3: numbers of units */
			return sprintf( __( '“%1$s” is limited to %2$d per customer, and this email address may buy %3$d more.', 'stockade' ), $name, $problem['limit'], $problem['left'] );
		}
		if ( $this->is( 'sale_paused' ) ) {
			/* translators: %s: products */
			return sprintf( __( 'The sale of “%s” is paused. Please try again later.', 'stockade' ), $name );
		}
		if ( $this->is( 'sale_ended' ) ) {
			/* translators: %s: products */
			return sprintf( __( 'The sale of “%s” has ended.', 'stockade' ), $name );
		}
		/* translators: 1: products, 2: a date and time */
		return sprintf( __( '“%1$s” goes on sale at %2$s.', 'stockade' ), $name, wp_date( wc_date_format() . ' ' . wc_time_format() . ' T', strtotime( $problem['startsAt'] ) ) );
	}

	/** Where a part is short, the buyer is told of the bundle that they chose. */
	private static function explain_shortage( array $lines, array $names, array $own, bool $may_be_parts ): string {
		$takers    = $may_be_parts ? self::bundles_by_part( $names ) : array();
		$left      = array();
		$sentences = array();
		foreach ( $lines as $line ) {
			$takes = $takers[ $line['sku'] ] ?? array();
			if ( ! $takes || isset( $names[ $line['sku'] ] ) ) {
				$takes[ $line['sku'] ] = 1;
			}
			$available = $line['available'] ?? $line['left'] ?? 0;
			// With none to share, each of them is simply sold out.
			if ( count( $takes ) > 1 && ( $available || array_intersect_key( $own, $takes ) ) ) {
				$quoted = array_map( static fn( string $name ): string => "“{$name}”", array_intersect_key( $names, $takes ) );
				/* translators: %s: a list of products */
				$sentences[] = sprintf( __( '%s share stock, and there is not enough for all of them.', 'stockade' ), wp_sprintf( '%l', array_values( $quoted ) ) );
				continue;
			}
			foreach ( $takes as $sku => $each ) {
				$left[ $sku ] = min( $left[ $sku ] ?? PHP_INT_MAX, intdiv( $available, $each ) + ( $own[ $sku ] ?? 0 ) );
			}
		}
		foreach ( $left as $sku => $units ) {
			$sentences[] = $units > 0
				/* translators: 1: a product, 2: a number of units */
				? sprintf( __( '“%1$s” has only %2$d left.', 'stockade' ), $names[ $sku ] ?? $sku, $units )
				/* translators: %s: a product */
				: sprintf( __( '“%s” is sold out: 0 left.', 'stockade' ), $names[ $sku ] ?? $sku );
		}
		return implode( ' ', array_unique( $sentences ) );
	}

	/** By the code of a part: how many of it each of the order's bundles takes. */
	private static function bundles_by_part( array $names ): array {
		$takers = array();
		try {
			foreach ( Api::skus( array_keys( $names ) ) as $code => $sku ) {
				foreach ( self::in_own_codes( $sku['parts'] ?? array(), $names ) as $part ) {
					$takers[ $part['sku'] ][ $code ] = $part['quantity'];
				}
			}
		} catch ( Refusal | Unavailable $error ) {
			return array();
		}
		return $takers;
	}

	/** A buyer knows a product by its name, which is kept under the code that it was linked by. */
	private static function in_own_codes( array $lines, array $names ): array {
		$foreign = array_diff( array_column( $lines, 'sku' ), array_keys( $names ) );
		try {
			return $foreign ? Codes::respell( $lines, Codes::spellings( array_keys( $names ), $foreign ) ) : $lines;
		} catch ( Unavailable $error ) {
			return $lines;
		}
	}

	private static function skus_of_sale( string $id, array $names ): array {
		try {
			return array_column( self::in_own_codes( Api::get( '/sales/-?id=' . rawurlencode( $id ) )['items'], $names ), 'quota', 'sku' );
		} catch ( Refusal | Unavailable $error ) {
			return array();
		}
	}
}
