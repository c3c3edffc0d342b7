<?php

declare( strict_types=1 );

namespace Shelfrank;

defined( 'ABSPATH' ) || exit;

/** What the settings page says of the connection. */
final class Diagnosis {
	/** @return array{string, string}[] Each finding's level, as a notice has it, and its plain text. */
	public static function findings( Settings $settings, ?Shop $shop, Health $health ): array {
		if ( ! $settings->is_filled_in() ) {
			return [ [ 'info', __( 'Enter the server’s address and a storefront key. The Shelves page of shelfrank’s console tells you both, under WordPress.', 'shelfrank' ) ] ];
		}
		$findings = [ self::connection( $shop, $health ) ];
		if ( $health->failure && $shop ) {
			$findings[] = [ 'info', __( 'Meanwhile, pages show the last good lists for up to a week, and then WooCommerce’s own.', 'shelfrank' ) ];
		}
		$warnings = $shop && ! $health->failure ? array_merge( self::of_shelves( $settings, $shop ), self::of_tracking( $settings, $shop ) ) : [];
		if ( wp_next_scheduled( Renewal::REGULAR ) < time() - Health::OVERDUE_SECONDS ) {
			$warnings[] = __( 'WordPress’s scheduled tasks are not running, so the lists are renewed only when you save this page. Ask your host to run wp-cron.php every five minutes.', 'shelfrank' );
		}
		foreach ( $warnings as $warning ) {
			$findings[] = [ 'warning', $warning ];
		}
		return $findings;
	}

	/** @return array{string, string} */
	private static function connection( ?Shop $shop, Health $health ): array {
		if ( $health->failure ) {
			return [ 'error', $health->failure->explain() ];
		}
		if ( ! $shop || ! $health->succeeded_at ) {
			return [ 'info', __( 'The lists have not been fetched yet. Save this page to fetch them now.', 'shelfrank' ) ];
		}
		/* translators: 1: the name of a shop in shelfrank, 2: a length of time. */
		return [ 'success', sprintf( __( 'Connected to the shop “%1$s”. The lists were renewed %2$s ago.', 'shelfrank' ), $shop->slug(), human_time_diff( $health->succeeded_at ) ) ];
	}

	/** @return string[] */
	private static function of_shelves( Settings $settings, Shop $shop ): array {
		$warnings = [];
		foreach ( array_diff( array_filter( [ $settings->category_shelf, $settings->together_shelf ] ), array_keys( $shop->shelves() ) ) as $handle ) {
			/* translators: %s: a shelf's handle. */
			$warnings[] = sprintf( __( 'The shelf “%s” has been deleted in shelfrank. Choose another below.', 'shelfrank' ), $handle );
		}
		return $warnings;
	}

	/** @return string[] */
	private static function of_tracking( Settings $settings, Shop $shop ): array {
		if ( $settings->tracking === Settings::TRACK_NOBODY ) {
			return [];
		}
		$warnings = [];
		if ( ! $shop->takes_events( $settings ) ) {
			$warnings[] = __( 'Nothing is counted yet: also turn tracking on in shelfrank’s console, under Operations, and save this page again.', 'shelfrank' );
		}
		if ( $settings->tracking === Settings::TRACK_CONSENTING && ! function_exists( 'wp_has_consent' ) ) {
			$warnings[] = __( 'Nobody can consent, so nothing is counted. Install the plugin WP Consent API, and a cookie banner that supports it.', 'shelfrank' );
		}
		if ( Settings::is_local( $settings->address ) && ! Settings::is_local( home_url() ) ) {
			$warnings[] = __( 'Shoppers’ browsers report to the server themselves, and cannot reach a private address. Enter its public one.', 'shelfrank' );
		} elseif ( wp_is_home_url_using_https() && stripos( $settings->address, 'http:' ) === 0 ) {
			$warnings[] = __( 'Shoppers’ browsers will not report from an https page to an http address. Give the server https.', 'shelfrank' );
		}
		$unsaved = array_keys( array_filter( $shop->shelves(), fn ( Shelf $shelf ): bool => ! $shelf->saved ) );
		if ( $unsaved ) {
			/* translators: %s: a list of shelves' handles. */
			$warnings[] = sprintf( __( 'To see what these shelves earn, save shelves with their handles in shelfrank’s console: %s.', 'shelfrank' ), implode( ', ', $unsaved ) );
		}
		return $warnings;
	}
}
