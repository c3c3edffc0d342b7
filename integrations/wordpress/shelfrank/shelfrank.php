<?php
/**
 * Plugin Name:          shelfrank
 * Description:          Best sellers, trending products and bought together from your own shelfrank server, drawn by WooCommerce.
 * Version:              1.0.0
 * Requires at least:    6.7
 * Requires PHP:         7.4
 * Requires Plugins:     woocommerce
 * WC requires at least: 9.6
 * WC tested up to:      10.9
 * Author:               shelfrank
 * License:              MIT
 * Text Domain:          shelfrank
 */

declare( strict_types=1 );

namespace Shelfrank;

defined( 'ABSPATH' ) || exit;

const FILE    = __FILE__;
const VERSION = '1.0.0';

require_once __DIR__ . '/autoload.php';

add_action( 'before_woocommerce_init', [ Plugin::class, 'declare_compatibility' ] );
Hooks::action( 'woocommerce_init', [ Plugin::class, 'start' ] );
register_deactivation_hook( __FILE__, [ Renewal::class, 'unschedule' ] );
