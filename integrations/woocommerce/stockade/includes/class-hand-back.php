<?php

namespace Stockade;

/** Gives the stock back to WooCommerce. */
final class Hand_Back {
	public static function on_deactivation( ?bool $is_network_wide = false ): void {
		if ( ! function_exists( 'WC' ) ) {
			return;
		}
		if ( ! $is_network_wide ) {
			self::run();
			return;
		}
		foreach ( get_sites( array( 'number' => 0 ) ) as $site ) {
			switch_to_blog( $site->id );
			self::run();
			restore_current_blog();
		}
	}

	public static function run(): void {
		if ( ! Connection::is_linked() ) {
			return;
		}
		wc_set_time_limit( 0 );
		$was_joining = '' !== Connection::get( 'joining' );
		$is_copy     = Connection::is_copy();
		Linker::abandon();
		try {
			Sender::send_oldest( 20 );
			// Halfway through linking, the numbers are still WooCommerce's own.
			if ( ! $was_joining ) {
				Mirror::start_again();
				Mirror::catch_up( 60, 10 );
			}
		} catch ( Unavailable | Refusal $error ) {
			// The numbers last shown have to do.
			wc_get_logger()->warning( $error->getMessage(), array( 'source' => 'stockade' ) );
		}

		Connection::set( array( 'place' => '' ) );
		// Waits for a request that is still writing numbers.
		Mirror::start_again();
		$records     = array_map( static fn( int $id ): Record => new Record( $id ), Record::unsettled_ids() );
		$corrections = $was_joining ? array() : self::corrections( $records );
		foreach ( $corrections as $sku => $by ) {
			foreach ( Products::linked( array( (string) $sku ) ) as $product ) {
				Products::show( (int) $product->id, (int) $product->stock + $by );
			}
		}
		delete_post_meta_by_key( Products::LINK );
		wp_clear_scheduled_hook( Background::CRON );
		foreach ( $records as $record ) {
			self::reserve_if_unpaid( $record );
		}
		if ( $is_copy ) {
			Tables::clear();
			Connection::forget();
		}
	}

	/**
	 * From Stockade's available to WooCommerce's stock, by SKU. WooCommerce does not deduct unpaid orders, and does deduct
	 * those that Stockade refused or has not yet heard of.
	 */
	private static function corrections( array $records ): array {
		$more  = array();
		$fewer = array();
		foreach ( $records as $record ) {
			$steps   = Queue::of( $record->order_id );
			$lost    = array_reduce( array_column( $steps, 'lost' ), array( Units::class, 'add' ), array() );
			$gone    = Units::add( $record->wanted['lines'], $lost );
			$is_owed = in_array( $record->wanted['stage'], Order_Watcher::REDUCED_STAGES, true );
			$more    = Units::add( $more, $record->reserved() );
			$more    = Units::add( $more, $steps ? Units::minus( $record->with_buyer(), $gone ) : array() );
			$fewer   = Units::add( $fewer, Units::minus( $is_owed ? $gone : $lost, $record->with_buyer() ) );
		}
		foreach ( $fewer as $sku => $units ) {
			$more[ $sku ] = ( $more[ $sku ] ?? 0 ) - $units;
		}
		return array_filter( $more );
	}

	private static function reserve_if_unpaid( Record $record ): void {
		try {
			if ( 'held' === $record->wanted['stage'] && $record->reserved() ) {
				wc_reserve_stock_for_order( $record->order_id );
			}
		} catch ( \Exception $error ) {
			wc_get_logger()->warning( $error->getMessage(), array( 'source' => 'stockade' ) );
		}
	}
}
