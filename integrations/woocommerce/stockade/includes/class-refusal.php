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
			$sentences = array();
			foreach ( self::in_own_codes( $problem['lines'], $names ) as $line ) {
				$name        = $names[ $line['sku'] ] ?? $line['sku'];
				$left        = ( $line['available'] ?? $line['left'] ?? 0 ) + ( $own[ $line['sku'] ] ?? 0 );
				$sentences[] = $left > 0
					/* translators: 1: a product, 2: a number of units */
					? sprintf( __( '“%1$s” has only %2$d left.', 'stockade' ), $name, $left )
					/* translators: %s: a product */
					: sprintf( __( '“%s” is sold out: 0 left.', 'stockade' ), $name );
			}
			return implode( ' ', $sentences );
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
