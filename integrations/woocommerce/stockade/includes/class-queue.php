<?php

namespace Stockade;

/** The steps that Stockade has yet to hear of, oldest first. Those of order 0 are changes of stock. */
final class Queue {
	/** The orders that this request gave a step, as keys. */
	public static array $added = array();

	public static function add( int $order_id, array $step ): void {
		$step['id'] = wp_generate_uuid4();
		Tables::write( 'INSERT INTO %i (order_id, step) VALUES (%d, %s)', Tables::steps(), $order_id, wp_json_encode( $step ) );
		self::$added[ $order_id ] = true;
	}

	/** The order's steps by their place in the queue. */
	public static function of( int $order_id ): array {
		global $wpdb;
		$rows = $wpdb->get_results( $wpdb->prepare( 'SELECT id, step FROM %i WHERE order_id = %d ORDER BY id', Tables::steps(), $order_id ) );
		return array_map( static fn( string $step ): array => json_decode( $step, true ), array_column( $rows, 'step', 'id' ) );
	}

	/** Order ids by the place of their step. */
	public static function oldest( int $limit ): array {
		global $wpdb;
		$rows = $wpdb->get_results( $wpdb->prepare( 'SELECT id, order_id FROM %i ORDER BY id LIMIT %d', Tables::steps(), $limit ) );
		return array_map( 'intval', array_column( $rows, 'order_id', 'id' ) );
	}

	public static function remove( int $place ): void {
		Tables::write( 'DELETE FROM %i WHERE id = %d', Tables::steps(), $place );
	}

	public static function count(): int {
		global $wpdb;
		return (int) $wpdb->get_var( $wpdb->prepare( 'SELECT COUNT(*) FROM %i', Tables::steps() ) );
	}
}
