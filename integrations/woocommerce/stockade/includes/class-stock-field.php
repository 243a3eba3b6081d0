<?php

namespace Stockade;

/** Says, wherever WooCommerce shows a stock field, where to edit it. */
final class Stock_Field {
	public static function register(): void {
		add_action( 'woocommerce_product_options_stock_fields', static fn() => self::explain( $GLOBALS['product_object'], 'form-field' ) );
		add_action( 'woocommerce_variation_options_inventory', static fn( $loop, $data, \WP_Post $post ) => self::explain( wc_get_product( $post ), 'form-row form-row-full' ), 10, 3 );
		add_filter( 'woocommerce_admin_stock_html', array( self::class, 'in_list' ), 10, 2 );
		add_action( 'admin_enqueue_scripts', array( self::class, 'add_script' ) );
	}

	public static function in_list( string $html, \WC_Product $product ): string {
		return null === Products::sku( $product ) ? $html : $html . '<br><small class="stockade-linked">' . esc_html__( 'Edit in Stockade', 'stockade' ) . '</small>';
	}

	public static function add_script(): void {
		if ( 'product' === ( get_current_screen()->post_type ?? '' ) ) {
			wp_enqueue_script( 'stockade-stock-field', plugins_url( 'assets/stock-field.js', PLUGIN_FILE ), array( 'jquery' ), '1.0.0', true );
		}
	}

	private static function explain( \WC_Product $product, string $classes ): void {
		$sku = Products::link( $product->get_id() );
		if ( null === $sku ) {
			$text = __( 'WooCommerce keeps this stock until you link it.', 'stockade' );
			$link = array( Settings_Page::url(), __( 'Link to Stockade', 'stockade' ) );
		} else {
			/* translators: %s: a SKU */
			$text     = sprintf( __( 'The quantity is what Stockade has available of %s.', 'stockade' ), $sku );
			$link     = array( Connection::get( 'address' ), __( 'Edit in Stockade', 'stockade' ) );
			$classes .= ' stockade-linked';
		}
		printf( '<p class="%s">%s <a href="%s" target="_blank">%s</a></p>', esc_attr( $classes ), esc_html( $text ), esc_url( $link[0] ), esc_html( $link[1] ) );
	}
}
