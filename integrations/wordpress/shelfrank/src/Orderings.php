<?php

declare( strict_types=1 );

namespace Shelfrank;

defined( 'ABSPATH' ) || exit;

// phpcs:disable WordPress.DB.DirectDatabaseQuery -- The table is the plugin's own.

/**
 * Every product's position in each sort order. A category's order is the whole shop's without the other products, so
 * one copy serves all pages. Each copy is an edition, which pages use only once it is whole.
 */
final class Orderings {
	public const OPTION = 'shelfrank_orderings';

	/** The server's ListKind for each value of "orderby". A hyphen there would be read as a direction. */
	public const LISTS = [
		'best_selling' => 'BEST_SELLERS',
		'trending'     => 'TRENDING',
	];

	/** An order that changed between a shopper's first page and their second would repeat a product, so it seldom does. */
	private const FRESH_SECONDS = HOUR_IN_SECONDS;
	private const PAGE_SIZE     = 5000;
	private const MAX_PAGES     = 20;

	/** Returns 0 if no order is kept. */
	public static function edition( string $orderby ): int {
		global $wpdb;
		$kept = self::load()[ $orderby ] ?? null;
		if ( ! $kept || $kept['answered_at'] < time() - Lists::MAX_AGE ) {
			return 0;
		}
		// If the table were lost, a join with it would leave the catalog's pages empty.
		return (int) $wpdb->get_var( $wpdb->prepare( 'SELECT edition FROM %i WHERE edition = %d LIMIT 1', Schema::positions(), $kept['edition'] ) );
	}

	/** @throws Failure */
	public static function renew( Client $client, bool $even_if_fresh ): void {
		foreach ( self::LISTS as $orderby => $kind ) {
			$all  = self::load();
			$kept = $all[ $orderby ] ?? [ 'edition' => 0, 'digest' => '', 'answered_at' => 0 ];
			$has  = self::edition( $orderby ) !== 0;
			if ( $has && ! $even_if_fresh && $kept['answered_at'] > time() - self::FRESH_SECONDS ) {
				continue;
			}
			$ids    = self::ask( $client, $kind );
			$digest = md5( implode( ',', $ids ) );
			if ( ! $has || $digest !== $kept['digest'] ) {
				// The edition that this one replaces stays until next time, for the pages that are being drawn from it.
				self::delete_all_but( array_column( $all, 'edition' ) );
				$kept['edition'] = self::write( $ids );
				$kept['digest']  = $digest;
			}
			$kept['answered_at'] = time();
			$all[ $orderby ]     = $kept;
			update_option( self::OPTION, $all, true );
		}
	}

	/**
	 * Returns post IDs, best first. If the order changes between two pages, a product may be in both or in neither.
	 * It then keeps its first position, or sorts last until the next renewal.
	 *
	 * @return int[]
	 * @throws Failure
	 */
	public static function ask( Client $client, string $kind ): array {
		$ids = [];
		for ( $page = 0; $page < self::MAX_PAGES; $page++ ) {
			$data  = $client->query( "{ sortOrder(list: $kind, page: $page) { ids } }" );
			$found = Json::items( $data['sortOrder']['ids'] ?? null, self::PAGE_SIZE );
			$ids  += array_fill_keys( array_map( [ Json::class, 'post_id' ], $found ), true );
			if ( count( $found ) < self::PAGE_SIZE ) {
				break;
			}
		}
		unset( $ids[0] );
		return array_keys( $ids );
	}

	/** @return array<string, array{edition: int, digest: string, answered_at: int}> */
	private static function load(): array {
		return (array) get_option( self::OPTION, [] );
	}

	/**
	 * Returns the new edition.
	 *
	 * @param int[] $ids
	 * @throws Failure
	 */
	private static function write( array $ids ): int {
		global $wpdb;
		$edition = wp_rand( 1, 2 ** 31 - 1 );
		foreach ( array_chunk( $ids, self::PAGE_SIZE, true ) as $chunk ) {
			$rows = [];
			foreach ( $chunk as $position => $id ) {
				$rows[] = sprintf( '(%d, %d, %d)', $edition, $id, $position );
			}
			$insert = $wpdb->prepare( 'INSERT INTO %i (edition, product_id, position) VALUES ', Schema::positions() );
			// phpcs:ignore WordPress.DB.PreparedSQL.NotPrepared -- The rows hold only integers.
			Schema::check( $wpdb->query( $insert . implode( ',', $rows ) ) );
		}
		return $edition;
	}

	/** @param int[] $editions At most one for each list. */
	private static function delete_all_but( array $editions ): void {
		global $wpdb;
		$wpdb->query( $wpdb->prepare( 'DELETE FROM %i WHERE edition NOT IN (%d, %d)', Schema::positions(), $editions[0] ?? 0, $editions[1] ?? 0 ) );
	}
}
