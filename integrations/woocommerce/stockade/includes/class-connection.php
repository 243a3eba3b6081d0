<?php

namespace Stockade;

/** Where Stockade is, and whether this site may write to it. */
final class Connection {
	private const OPTION = 'stockade_connection';

	/** An address and a key that this request is trying out. */
	public static array $trial = array();

	/** One of `address`, `key`, `site` (in each order's id), `place` (set while linked), `link` (new each time) and `joining`. */
	public static function get( string $field ): string {
		return (string) ( self::$trial[ $field ] ?? get_option( self::OPTION, array() )[ $field ] ?? '' );
	}

	public static function set( array $fields ): void {
		update_option( self::OPTION, $fields + get_option( self::OPTION, array() ), true );
	}

	public static function is_linked(): bool {
		return '' !== self::get( 'place' );
	}

	public static function is_copy(): bool {
		return self::is_linked() && self::get( 'place' ) !== self::place();
	}

	/** Makes this the site that writes to Stockade. */
	public static function settle_here(): void {
		self::set(
			array(
				'place' => self::place(),
				'link'  => self::is_linked() ? self::get( 'link' ) : wp_generate_uuid4(),
				'site'  => self::get( 'site' ) ?: bin2hex( random_bytes( 3 ) ),
			)
		);
	}

	public static function forget(): void {
		delete_option( self::OPTION );
	}

	public static function site_name(): string {
		return (string) preg_replace( '#^https?://(www\.)?|/$#', '', strtolower( get_option( 'siteurl' ) ) );
	}

	/** Hashed, because the tools that copy a site replace its address wherever they find it. */
	private static function place(): string {
		return hash( 'sha256', self::site_name() . ' ' . wp_get_environment_type() );
	}
}
