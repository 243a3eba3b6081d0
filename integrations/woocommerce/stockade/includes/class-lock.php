<?php

namespace Stockade;

/** MySQL's named locks, which end with the request that took them, however it ends. */
final class Lock {
	/** Gives whether the work was done. */
	public static function run( string $name, int $wait_seconds, callable $work ): bool {
		global $wpdb;
		// The names are shared by every database on the server.
		$name = 'stockade-' . md5( DB_NAME . " $wpdb->prefix $name" );
		if ( '1' !== $wpdb->get_var( $wpdb->prepare( 'SELECT GET_LOCK(%s, %d)', $name, $wait_seconds ) ) ) {
			return false;
		}
		try {
			$work();
		} finally {
			$wpdb->query( $wpdb->prepare( 'SELECT RELEASE_LOCK(%s)', $name ) );
		}
		return true;
	}

	/** Drops what this request has read so far, which others may have changed since. */
	public static function read_afresh(): void {
		if ( wp_cache_supports( 'flush_runtime' ) ) {
			wp_cache_flush_runtime();
		}
	}
}
