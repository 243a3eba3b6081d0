<?php

namespace Stockade;

/** Calls Stockade. Each call gives its answer, or throws a `Refusal` or `Unavailable`. */
final class Api {
	private const TROUBLE = 'stockade_trouble';
	/** Stockade itself gives a write up after five. */
	private const WRITE_SECONDS = 8;
	private const READ_SECONDS  = 4;
	private const PAUSE_SECONDS = 5;
	private const MAX_CODES     = 250;
	/** Proxies commonly refuse a request line of over 8 kB. */
	private const MAX_QUERY_BYTES = 4000;

	public static function get( string $path ): array {
		return self::call( 'GET', $path, null );
	}

	/** The answer also has `replayed`: whether Stockade had applied this id before. */
	public static function post( string $path, ?array $body = null ): array {
		return self::call( 'POST', $path, $body );
	}

	/** The SKUs that Stockade has, by the code as it was asked for. */
	public static function skus( array $codes ): array {
		$found = array();
		foreach ( self::batches( $codes ) as $batch ) {
			$answer  = self::get( '/skus?code=' . implode( '&code=', array_map( 'rawurlencode', $batch ) ) );
			$by_code = array();
			foreach ( $answer['items'] as $sku ) {
				$by_code += array_change_key_case( array_fill_keys( self::codes_of( $sku ), $sku ) );
			}
			foreach ( array_diff( $batch, $answer['missing'] ) as $code ) {
				// Beyond ASCII, only Stockade knows which spellings are one code.
				$found[ $code ] = $by_code[ strtolower( $code ) ] ?? self::get( '/skus/-?code=' . rawurlencode( $code ) );
			}
		}
		return $found;
	}

	/** A SKU's code, and the others that find it. */
	public static function codes_of( array $sku ): array {
		return array_merge( array( $sku['code'] ), $sku['aliases'] ?? array() );
	}

	/** The last failure, as `message` and `at`, unless a call has been answered since. */
	public static function trouble(): array {
		return get_option( self::TROUBLE, array() );
	}

	/** Work that can wait does so for a moment after a failure, so that a dead server does not slow every page. */
	public static function is_paused(): bool {
		return time() < ( self::trouble()['at'] ?? 0 ) + self::PAUSE_SECONDS;
	}

	private static function batches( array $codes ): \Generator {
		$batch = array();
		$bytes = 0;
		foreach ( $codes as $code ) {
			$batch[] = (string) $code;
			$bytes  += strlen( '&code=' . rawurlencode( $code ) );
			if ( count( $batch ) === self::MAX_CODES || $bytes > self::MAX_QUERY_BYTES ) {
				yield $batch;
				$batch = array();
				$bytes = 0;
			}
		}
		if ( $batch ) {
			yield $batch;
		}
	}

	private static function call( string $method, string $path, ?array $body ): array {
		if ( Connection::is_copy() ) {
			throw new Unavailable( __( 'This site is not the one that was linked to Stockade.', 'stockade' ) );
		}
		$response = wp_remote_request(
			Connection::get( 'address' ) . '/api/v1' . $path,
			array(
				'method'      => $method,
				'timeout'     => 'GET' === $method ? self::READ_SECONDS : self::WRITE_SECONDS,
				'redirection' => 0,
				'headers'     => array(
					'Authorization' => 'Bearer ' . Connection::get( 'key' ),
					'Content-Type'  => 'application/json',
				),
				'body'        => null === $body ? '' : wp_json_encode( $body ),
			)
		);
		$status   = (int) wp_remote_retrieve_response_code( $response );
		$answer   = json_decode( wp_remote_retrieve_body( $response ), true );
		$failure  = is_wp_error( $response )
			/* translators: %s: the reason */
			? sprintf( __( 'This site cannot reach Stockade (%s).', 'stockade' ), $response->get_error_message() )
			: self::failure( $status, $answer );
		if ( ! Connection::$trial ) {
			$trouble = array(
				'message' => $failure,
				'at'      => time(),
			);
			update_option( self::TROUBLE, '' === $failure ? array() : $trouble, false );
		}
		if ( '' !== $failure ) {
			throw new Unavailable( $failure );
		}
		if ( $status >= 400 ) {
			throw new Refusal( $answer );
		}
		return $answer + array( 'replayed' => 200 === $status );
	}

	/**
	 * Why the answer is no decision, or ''. A bad key and a proxy's page can be put right, so they lose no step.
	 *
	 * @param mixed $answer The decoded body.
	 */
	private static function failure( int $status, $answer ): string {
		if ( ! is_array( $answer ) || ( $status >= 300 && ! isset( $answer['code'], $answer['detail'] ) ) ) {
			/* translators: %d: an HTTP status */
			return sprintf( __( 'What answers at that address is not Stockade (HTTP %d).', 'stockade' ), $status );
		}
		if ( 401 === $status || 403 === $status ) {
			return __( 'Stockade does not accept the key for this. Make one on its Connections page.', 'stockade' );
		}
		return $status >= 500 || 429 === $status ? $answer['detail'] : '';
	}
}
