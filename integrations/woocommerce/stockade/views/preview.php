<?php
/**
 * What linking would do. It is given `$preview`.
 */

namespace Stockade;

defined( 'ABSPATH' ) || exit;

$most_rows = 500;
$groups    = array(
	'differing'  => __( 'Matched by SKU, with counts that differ', 'stockade' ),
	'created'    => __( 'To be created in Stockade with their present stock', 'stockade' ),
	'matched'    => __( 'Matched by SKU, with the same count', 'stockade' ),
	'bundles'    => __( 'Matched to a bundle, whose stock is what its parts make in Stockade', 'stockade' ),
	'no_sku'     => __( 'Left with WooCommerce: no SKU', 'stockade' ),
	'bad_sku'    => __( 'Left with WooCommerce: the SKU is used twice, or is not one line of up to 128 characters', 'stockade' ),
	'backorders' => __( 'Left with WooCommerce: backorders are allowed', 'stockade' ),
);
?>
<?php if ( $preview->to_link() ) : ?>
	<h2><?php esc_html_e( 'Preview', 'stockade' ); ?></h2>
	<p><?php esc_html_e( 'Nothing changes until you confirm. The counts are of units on the shelf, so they include those in open orders.', 'stockade' ); ?></p>
<?php else : ?>
	<p><?php esc_html_e( 'There is nothing new to link. A product needs a SKU, and its stock must be tracked.', 'stockade' ); ?></p>
<?php endif; ?>

<?php foreach ( array_filter( $groups, static fn( string $group ): bool => (bool) $preview->$group, ARRAY_FILTER_USE_KEY ) as $group => $heading ) : ?>
	<details id="stockade-<?php echo esc_attr( $group ); ?>" style="margin: 1em 0" <?php echo count( $preview->$group ) <= 20 ? 'open' : ''; ?>>
		<summary><strong><?php echo esc_html( $heading . ' (' . count( $preview->$group ) . ')' ); ?></strong></summary>
		<table class="widefat striped fixed" style="margin-top: 0.5em">
			<thead>
				<tr>
					<th><?php esc_html_e( 'Product', 'stockade' ); ?></th>
					<th>SKU</th>
					<th style="text-align: right">WooCommerce</th>
					<th style="text-align: right">Stockade</th>
				</tr>
			</thead>
			<tbody>
				<?php foreach ( array_slice( $preview->$group, 0, $most_rows ) as $product ) : ?>
					<tr>
						<td><a href="<?php echo esc_url( admin_url( "post.php?action=edit&post=$product->parent" ) ); ?>"><?php echo esc_html( $product->name ); ?></a></td>
						<td><?php echo esc_html( $product->sku ); ?></td>
						<td style="text-align: right"><?php echo esc_html( $product->shelf ); ?></td>
						<td style="text-align: right">
							<?php echo esc_html( $product->found['actual'] ?? '–' ); ?>
							<?php if ( 'differing' === $group && Preview::is_elsewhere( $product->found ) ) : ?>
								<br><small><?php esc_html_e( 'Counted by location, so this count stays', 'stockade' ); ?></small>
							<?php endif; ?>
						</td>
					</tr>
				<?php endforeach; ?>
			</tbody>
		</table>
		<?php if ( count( $preview->$group ) > $most_rows ) : ?>
			<?php /* translators: %d: a number of products */ ?>
			<p><?php echo esc_html( sprintf( __( 'And %d more.', 'stockade' ), count( $preview->$group ) - $most_rows ) ); ?></p>
		<?php endif; ?>
	</details>
<?php endforeach; ?>

<?php if ( $preview->orders ) : ?>
	<details id="stockade-orders" style="margin: 1em 0" <?php echo count( $preview->orders ) <= 20 ? 'open' : ''; ?>>
		<summary><strong><?php echo esc_html( __( 'Open orders to bring over', 'stockade' ) . ' (' . count( $preview->orders ) . ')' ); ?></strong></summary>
		<p><?php echo esc_html( '#' . implode( ', #', $preview->orders ) ); ?></p>
	</details>
<?php endif; ?>

<?php if ( $preview->to_link() ) : ?>
	<form method="post" action="<?php echo esc_url( Settings_Page::action_url( 'link' ) ); ?>">
		<?php if ( $preview->differing ) : ?>
			<fieldset>
				<legend><strong><?php esc_html_e( 'Where the counts differ', 'stockade' ); ?></strong></legend>
				<p><label><input type="radio" name="counts" value="stockade" checked> <?php esc_html_e( 'Keep Stockade’s', 'stockade' ); ?></label></p>
				<p><label><input type="radio" name="counts" value="woocommerce"> <?php esc_html_e( 'Use WooCommerce’s', 'stockade' ); ?></label></p>
			</fieldset>
		<?php endif; ?>
		<?php submit_button( __( 'Confirm and link', 'stockade' ), 'primary', 'link' ); ?>
	</form>
<?php endif; ?>
