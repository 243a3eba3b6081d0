<?php

namespace Stockade;

/** The plugin's two tables, which serve both of WooCommerce's order storages. */
final class Tables {
	public static function orders(): string {
		return $GLOBALS['wpdb']->prefix . 'stockade_orders';
	}

	public static function steps(): string {
		return $GLOBALS['wpdb']->prefix . 'stockade_steps';
	}

	public static function create(): void {
		global $wpdb;
		self::write(
			'CREATE TABLE IF NOT EXISTS %i (order_id BIGINT UNSIGNED PRIMARY KEY, wanted LONGTEXT, sent LONGTEXT,
			is_open BOOL NOT NULL DEFAULT 0, problem TEXT, has_problem BOOL NOT NULL DEFAULT 0,
			KEY (is_open), KEY (has_problem)) ' . $wpdb->get_charset_collate(),
			self::orders()
		);
		self::write(
			'CREATE TABLE IF NOT EXISTS %i (id BIGINT UNSIGNED AUTO_INCREMENT PRIMARY KEY, order_id BIGINT UNSIGNED NOT NULL,
			step LONGTEXT NOT NULL, KEY (order_id)) ' . $wpdb->get_charset_collate(),
			self::steps()
		);
	}

	/** Forgets every order. */
	public static function clear(): void {
		self::write( 'DELETE FROM %i', self::steps() );
		self::write( 'DELETE FROM %i', self::orders() );
	}

	/** What became of these while the site was not linked is in WooCommerce's numbers already. */
	public static function clear_settled(): void {
		self::write( 'DELETE FROM %i WHERE is_open = 0 AND has_problem = 0 AND order_id NOT IN (SELECT order_id FROM %i)', self::orders(), self::steps() );
	}

	/**
	 * Throws where WordPress would only log, since no call may be sent that was not stored first.
	 *
	 * @param int|string ...$values For the placeholders.
	 */
	public static function write( string $sql, ...$values ): void {
		global $wpdb;
		if ( false === $wpdb->query( $wpdb->prepare( $sql, ...$values ) ) ) {
			throw new Unavailable( $wpdb->last_error );
		}
	}
}
