<?php

declare( strict_types=1 );

namespace Shelfrank;

defined( 'ABSPATH' ) || exit;

// phpcs:disable WordPress.DB.DirectDatabaseQuery -- The tables are the plugin's own.

/** The plugin's two tables. They hold only copies of the server's answers, so a new version starts them afresh. */
final class Schema {
	private const OPTION = 'shelfrank_version';

	public static function lists(): string {
		global $wpdb;
		return $wpdb->prefix . 'shelfrank_lists';
	}

	public static function positions(): string {
		global $wpdb;
		return $wpdb->prefix . 'shelfrank_positions';
	}

	/** This runs on each request, since neither an update nor a network's new site runs an activation hook. */
	public static function install(): void {
		if ( get_option( self::OPTION ) !== VERSION ) {
			self::drop();
			self::create();
			update_option( self::OPTION, VERSION, true );
		}
	}

	/** Each renewal calls this too, since a site may be moved or restored without the plugin's tables. */
	public static function create(): void {
		global $wpdb;
		$wpdb->query(
			$wpdb->prepare(
				'CREATE TABLE IF NOT EXISTS %i (
					id char(32) NOT NULL,
					kind varchar(20) NOT NULL,
					field text NOT NULL,
					idle_seconds int unsigned NOT NULL,
					answer mediumtext,
					answered_at bigint NOT NULL DEFAULT 0,
					asked_at bigint NOT NULL DEFAULT 0,
					wanted_at bigint NOT NULL,
					due_at bigint NOT NULL DEFAULT 0,
					PRIMARY KEY (id),
					KEY wanted (wanted_at, due_at)
				)',
				self::lists()
			)
		);
		$wpdb->query(
			$wpdb->prepare(
				'CREATE TABLE IF NOT EXISTS %i (
					edition int unsigned NOT NULL,
					product_id bigint unsigned NOT NULL,
					position int unsigned NOT NULL,
					PRIMARY KEY (edition, product_id)
				)',
				self::positions()
			)
		);
	}

	/** Forgets every list, as when the key is now another shop's. */
	public static function clear(): void {
		global $wpdb;
		delete_option( Orderings::OPTION );
		delete_option( Health::OPTION );
		$wpdb->query( $wpdb->prepare( 'DELETE FROM %i', self::lists() ) );
		$wpdb->query( $wpdb->prepare( 'DELETE FROM %i', self::positions() ) );
	}

	/** Removes all that the plugin keeps, on every site. Orders' lines keep their shelf's handle, as part of the order. */
	public static function uninstall(): void {
		if ( ! is_multisite() ) {
			self::remove();
			return;
		}
		foreach ( get_sites( [ 'fields' => 'ids', 'number' => 0 ] ) as $site_id ) {
			switch_to_blog( $site_id );
			self::remove();
			restore_current_blog();
		}
	}

	private static function remove(): void {
		Renewal::unschedule();
		self::drop();
		delete_option( Shop::OPTION );
		delete_option( Settings::OPTION );
		delete_option( self::OPTION );
	}

	private static function drop(): void {
		global $wpdb;
		delete_option( Orderings::OPTION );
		delete_option( Health::OPTION );
		$wpdb->query( $wpdb->prepare( 'DROP TABLE IF EXISTS %i, %i', self::lists(), self::positions() ) );
	}

	/**
	 * @param int|bool $result What $wpdb returned for a write.
	 * @throws Failure
	 */
	public static function check( $result ): void {
		global $wpdb;
		if ( $result === false ) {
			throw new Failure( Failure::DATABASE, $wpdb->last_error );
		}
	}
}
