<?php
/**
 * Plugin Name: Stockade for WooCommerce
 * Description: Holds stock in Stockade before payment, so that the shop cannot oversell.
 * Version: 1.2.0
 * Requires at least: 6.9
 * Requires PHP: 7.4
 * Requires Plugins: woocommerce
 * WC tested up to: 11.0
 * License: MIT
 * Text Domain: stockade
 * Domain Path: /languages
 * Update URI: false
 */

namespace Stockade;

use Automattic\WooCommerce\Utilities\FeaturesUtil;

defined( 'ABSPATH' ) || exit;

const PLUGIN_FILE = __FILE__;

spl_autoload_register(
	static function ( string $name ): void {
		if ( 0 === strpos( $name, 'Stockade\\' ) ) {
			$file = __DIR__ . '/includes/class-' . strtr( strtolower( substr( $name, 9 ) ), '_', '-' ) . '.php';
			if ( is_file( $file ) ) {
				require $file;
			}
		}
	}
);

register_deactivation_hook( __FILE__, array( Hand_Back::class, 'on_deactivation' ) );

add_action(
	'before_woocommerce_init',
	static function (): void {
		FeaturesUtil::declare_compatibility( 'custom_order_tables', __FILE__ );
		FeaturesUtil::declare_compatibility( 'cart_checkout_blocks', __FILE__ );
		load_plugin_textdomain( 'stockade', false, basename( __DIR__ ) . '/languages' );

		Settings_Page::register();
		Notices::register();
		if ( Connection::is_linked() ) {
			Checkout::register();
			Order_Watcher::register();
			Own_Moves::register();
			Stock_Edits::register();
			Stock_Field::register();
			Background::register();
		}
	}
);
