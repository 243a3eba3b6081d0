<?php
/**
 * Plugin Name: Stockade test gateway
 * Description: For throwaway sites only.
 */

// Like a gateway that sends the buyer elsewhere to pay, it leaves the order pending.
add_filter(
	'woocommerce_payment_gateways',
	static function ( array $gateways ): array {
		$gateways[] = new class() extends WC_Payment_Gateway {
			public function __construct() {
				$this->id          = 'later';
				$this->title       = 'Pay later';
				$this->description = '';
				$this->enabled     = 'yes';
			}

			public function process_payment( $order_id ): array {
				return array(
					'result'   => 'success',
					'redirect' => add_query_arg( 'order', $order_id, home_url() ),
				);
			}
		};
		return $gateways;
	}
);

// Gives one request another site address, which browsers read as the same.
if ( isset( $_SERVER['HTTP_X_STAGING_COPY'] ) ) {
	add_filter( 'option_siteurl', static fn( string $url ): string => "$url/." );
}
