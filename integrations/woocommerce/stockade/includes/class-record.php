<?php

namespace Stockade;

/**
 * What Stockade has of one WooCommerce order. That is one Stockade order, or several `parts`: a cancelled or shipped one
 * cannot be reopened, so another follows it.
 */
final class Record {
	public int $order_id;
	/** The `stage` and `lines` that were last queued. */
	public ?array $wanted;
	public string $problem;
	/** Stockade's last answers, oldest first. */
	public array $parts;
	/** How many ids it has used for parts. */
	public int $ids_used;
	/** The units that this site has returned, by SKU. */
	public array $returned;
	/** The step under way, less what has been done of it. */
	public ?array $step;
	/** A call whose answer has not come. */
	public ?array $call;

	public function __construct( int $order_id ) {
		global $wpdb;
		$row = $wpdb->get_row( $wpdb->prepare( 'SELECT * FROM %i WHERE order_id = %d', Tables::orders(), $order_id ) );
		if ( '' !== $wpdb->last_error ) {
			throw new Unavailable( $wpdb->last_error );
		}
		$sent           = json_decode( $row->sent ?? '[]', true );
		$this->order_id = $order_id;
		$this->wanted   = json_decode( $row->wanted ?? 'null', true );
		$this->problem  = $row->problem ?? '';
		$this->parts    = $sent['parts'] ?? array();
		$this->ids_used = $sent['ids_used'] ?? 0;
		$this->returned = $sent['returned'] ?? $this->total( 'returned' );
		$this->step     = $sent['step'] ?? null;
		$this->call     = $sent['call'] ?? null;
	}

	/** The orders that hold stock in Stockade, or should. */
	public static function unsettled_ids(): array {
		global $wpdb;
		$sql = 'SELECT order_id FROM %i WHERE is_open = 1 OR has_problem = 1 UNION SELECT order_id FROM %i WHERE order_id > 0';
		return array_map( 'intval', $wpdb->get_col( $wpdb->prepare( $sql, Tables::orders(), Tables::steps() ) ) );
	}

	/** The newest, by order id. */
	public static function problems( int $limit ): array {
		global $wpdb;
		$sql = 'SELECT order_id, problem FROM %i WHERE has_problem = 1 ORDER BY order_id DESC LIMIT %d';
		return array_column( $wpdb->get_results( $wpdb->prepare( $sql, Tables::orders(), $limit ) ), 'problem', 'order_id' );
	}

	/** Only under the order's lock. */
	public function save(): void {
		$sent = array(
			'parts'    => $this->parts,
			'ids_used' => $this->ids_used,
			'returned' => $this->returned,
			'step'     => $this->step,
			'call'     => $this->call,
		);
		Tables::write( 'UPDATE %i SET sent = %s, is_open = %d WHERE order_id = %d', Tables::orders(), wp_json_encode( $sent ), (int) (bool) $this->open_part(), $this->order_id );
	}

	public function save_wanted( array $wanted ): void {
		$this->wanted = $wanted;
		$json         = wp_json_encode( $wanted );
		Tables::write( 'INSERT INTO %i (order_id, wanted) VALUES (%d, %s) ON DUPLICATE KEY UPDATE wanted = %s', Tables::orders(), $this->order_id, $json, $json );
	}

	public function save_problem( string $problem ): void {
		$this->problem = $problem;
		Tables::write( 'UPDATE %i SET problem = %s, has_problem = %d WHERE order_id = %d', Tables::orders(), $problem, (int) ( '' !== $problem ), $this->order_id );
	}

	/** An order may have expired, or been shipped or returned in the dashboard. */
	public function read_parts(): void {
		$parts = array();
		foreach ( $this->parts as $part ) {
			try {
				$parts[] = 'cancelled' === $part['status'] ? $part : Api::get( "/orders/{$part['id']}" );
			} catch ( Refusal $refusal ) {
				// Stockade was restored to a time before it, so it is placed again.
				if ( ! $refusal->is( 'order_not_found' ) ) {
					throw new Unavailable( $refusal->getMessage() );
				}
			}
		}
		$this->take_parts( $parts );
	}

	/** Takes Stockade's answers in this site's codes. A renamed SKU would otherwise look like one line gone and another added. */
	public function take_parts( array $parts ): void {
		$fields   = array_intersect( array( 'lines', 'lost', 'restocked' ), array_keys( $this->step ?? array() ) );
		$own      = array_keys( $this->wanted['lines'] ?? array() );
		$earlier  = Codes::of( $this->parts );
		$answered = Codes::of( $parts );
		foreach ( $fields as $field ) {
			$own = array_merge( $own, array_keys( $this->step[ $field ] ) );
		}
		$spellings = $parts ? Codes::spellings( array_unique( array_merge( $own, $earlier ) ), $answered ) : array();

		// No code finds a SKU that is archived, nor does one that was given up. Their lines are known by their order.
		$unknown = array_diff( array_intersect( $earlier, array_keys( $spellings, null, true ) ), $answered );
		$foreign = array_filter( $answered, static fn( string $code ): bool => ! in_array( $spellings[ $code ] ?? $code, $earlier, true ) );
		if ( $unknown && count( $unknown ) === count( $foreign ) ) {
			$spellings = array_combine( $foreign, $unknown ) + $spellings;
		}

		$this->parts = Codes::respell( $parts, $spellings );
		// A shipment that is undone leaves nothing to return.
		$this->returned = Units::least( Codes::respell_units( $this->returned, $spellings ), $this->total( 'shipped' ) );
		foreach ( $spellings ? $fields : array() as $field ) {
			$this->step[ $field ] = Codes::respell_units( $this->step[ $field ], $spellings );
		}
	}

	/** The parts that can still change, oldest first. There are several only once a shipment has been undone in Stockade. */
	public function open_parts(): array {
		return array_values( array_filter( $this->parts, static fn( array $part ): bool => in_array( $part['status'], array( 'held', 'paid', 'expired' ), true ) ) );
	}

	/** The newest of them, which takes whatever the order gains. */
	public function open_part(): ?array {
		$parts = $this->open_parts();
		return array_pop( $parts );
	}

	public static function unshipped( array $part ): array {
		$lines = $part['lines'];
		return Units::minus( Units::of( $lines ), Units::add( Units::of( $lines, 'shipped' ), Units::of( $lines, 'cancelled' ) ) );
	}

	/** The unshipped units that nobody else can buy. */
	public function reserved(): array {
		$units = array();
		foreach ( $this->open_parts() as $part ) {
			if ( ! $part['expiresAt'] || strtotime( $part['expiresAt'] ) > time() ) {
				$units = Units::add( $units, self::unshipped( $part ) );
			}
		}
		return $units;
	}

	/** The units whose return was undone in Stockade, since they never came. */
	public function unreturned(): array {
		return Units::minus( $this->returned, $this->total( 'returned' ) );
	}

	/** Adds up a field of the lines of all parts. */
	public function total( string $field ): array {
		return Units::of( array_merge( array(), ...array_column( $this->parts, 'lines' ) ), $field );
	}

	public function with_buyer(): array {
		return Units::minus( $this->total( 'shipped' ), $this->total( 'returned' ) );
	}
}
