<?php
/**
 * Deleting the plugin deletes its key. What it knows of orders stays, so that a new copy counts none of them twice.
 */

defined( 'WP_UNINSTALL_PLUGIN' ) || exit;

update_option( 'stockade_connection', array_intersect_key( get_option( 'stockade_connection', array() ), array( 'site' => true ) ) );
