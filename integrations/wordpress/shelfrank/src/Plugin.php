<?php

declare( strict_types=1 );

namespace Shelfrank;

defined( 'ABSPATH' ) || exit;

use Automattic\WooCommerce\Utilities\FeaturesUtil;

/** Builds the parts, and hooks in those that are switched on. */
final class Plugin {
	public static function declare_compatibility(): void {
		FeaturesUtil::declare_compatibility( 'custom_order_tables', FILE );
		FeaturesUtil::declare_compatibility( 'cart_checkout_blocks', FILE );
	}

	public static function start(): void {
		Schema::install();
		$settings = Settings::load();
		$shop     = $settings->is_filled_in() ? Shop::load() : null;
		$lists    = new Lists();
		$cards    = new Cards();
		$picker   = new Picker( $shop, $lists );
		$shelves  = new Shelves( $settings, $picker, $cards );

		// The block and the shortcode always exist, so that a page never shows the shortcode's text.
		$shelves->register();
		( new Editor( $settings, $shop, $shelves ) )->register();
		if ( is_admin() ) {
			( new SettingsPage( $settings, $shop ) )->register();
		}
		if ( $settings->is_filled_in() ) {
			Renewal::register();
		}
		if ( ! $shop ) {
			return;
		}
		$cards->register();
		( new Badges( $settings, $lists, $cards ) )->register();
		( new Together( $settings, $picker, $shelves, $cards ) )->register();
		if ( $settings->sorting ) {
			( new Sorting( $settings ) )->register();
		}
		if ( $shop->takes_events( $settings ) ) {
			( new Tracking( $settings ) )->register();
		}
	}

	/** Returns the address of one of the plugin's files. */
	public static function url( string $file ): string {
		return plugins_url( $file, FILE );
	}
}
