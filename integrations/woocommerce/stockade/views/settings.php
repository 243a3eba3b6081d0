<?php
/**
 * The settings page. It is given `$error`, and `$preview` unless none can be made now.
 */

namespace Stockade;

defined( 'ABSPATH' ) || exit;

$is_linking = Linker::tasks_left() > 0 && ! Connection::is_copy();
?>
<div class="wrap stockade-settings" style="max-width: 56rem">
	<h1>Stockade</h1>
	<?php if ( '' !== $error ) : ?>
		<div class="notice notice-error" role="alert"><p><?php echo esc_html( $error ); ?></p></div>
	<?php endif; ?>
	<?php if ( 'yes' !== get_option( 'woocommerce_manage_stock' ) ) : ?>
		<div class="notice notice-error"><p><?php esc_html_e( 'Turn on “Manage stock” under WooCommerce → Settings → Products → Inventory. Until then, nothing is held in Stockade.', 'stockade' ); ?></p></div>
	<?php endif; ?>

	<?php if ( Connection::is_copy() ) : ?>
		<p>
			<a class="button button-primary" href="<?php echo esc_url( Settings_Page::action_url( 'unlink' ) ); ?>"><?php esc_html_e( 'This is a copy: let it keep its own stock', 'stockade' ); ?></a>
			<a class="button" href="<?php echo esc_url( Settings_Page::action_url( 'moved' ) ); ?>"><?php esc_html_e( 'This is the live shop, and it has moved', 'stockade' ); ?></a>
		</p>
	<?php else : ?>
		<?php if ( $is_linking ) : ?>
			<meta http-equiv="refresh" content="<?php echo '' === $error ? 1 : 15; ?>">
			<?php /* translators: %d: a number of steps */ ?>
			<p role="status"><?php echo esc_html( sprintf( __( 'Linking… Steps left: %d.', 'stockade' ), Linker::tasks_left() ) ); ?></p>
		<?php elseif ( Connection::is_linked() ) : ?>
			<?php /* translators: 1: a number of products, 2: a number of changes */ ?>
			<p role="status"><strong><?php echo esc_html( sprintf( __( 'Linked products and variations: %1$d. Changes waiting to be sent: %2$d.', 'stockade' ), count( Products::linked() ), Queue::count() ) ); ?></strong></p>
		<?php endif; ?>

		<?php
		if ( $preview ) {
			require __DIR__ . '/preview.php';
		}
		?>

		<h2><?php esc_html_e( 'Connection', 'stockade' ); ?></h2>
		<p><?php esc_html_e( 'Both are on the Connections page of your Stockade dashboard.', 'stockade' ); ?></p>
		<form method="post" action="<?php echo esc_url( Settings_Page::action_url( 'connect' ) ); ?>">
			<table class="form-table" role="presentation">
				<tr>
					<th><label for="stockade-address"><?php esc_html_e( 'Address', 'stockade' ); ?></label></th>
					<td><input id="stockade-address" name="address" type="text" inputmode="url" class="regular-text" required value="<?php echo esc_attr( Connection::get( 'address' ) ); ?>"></td>
				</tr>
				<tr>
					<th><label for="stockade-key"><?php esc_html_e( 'Key', 'stockade' ); ?></label></th>
					<td><input id="stockade-key" name="key" type="password" class="regular-text" required autocomplete="new-password" placeholder="<?php echo '' === Connection::get( 'key' ) ? 'stk_…' : '••••••••'; ?>"></td>
				</tr>
			</table>
			<?php submit_button( __( 'Connect and preview', 'stockade' ), $preview ? 'secondary' : 'primary', 'connect' ); ?>
		</form>

		<?php if ( Connection::is_linked() ) : ?>
			<details>
				<summary><?php esc_html_e( 'Stop using Stockade', 'stockade' ); ?></summary>
				<p><?php esc_html_e( 'WooCommerce goes on from the numbers as they are now, and Stockade hears of no more orders. Deactivating the plugin does the same.', 'stockade' ); ?></p>
				<p><a class="button" href="<?php echo esc_url( Settings_Page::action_url( 'unlink' ) ); ?>"><?php esc_html_e( 'Hand the stock back to WooCommerce', 'stockade' ); ?></a></p>
			</details>
		<?php endif; ?>
	<?php endif; ?>
</div>
