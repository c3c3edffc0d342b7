<?php

declare( strict_types=1 );

namespace Shelfrank;

defined( 'ABSPATH' ) || exit;

use WP_Query;

/** "Best selling" and "Trending" among a catalog page's sort orders. */
final class Sorting {
	/** A query's "orderby" is this and an edition, so that whatever caches the query's result keeps editions apart. */
	private const PREFIX = 'shelfrank_';

	private Settings $settings;

	public function __construct( Settings $settings ) {
		$this->settings = $settings;
	}

	/** @return array<string, string> By the value of "orderby". */
	public static function labels(): array {
		return [
			'best_selling' => __( 'Best selling', 'shelfrank' ),
			'trending'     => __( 'Trending', 'shelfrank' ),
		];
	}

	public function register(): void {
		Hooks::filter( 'woocommerce_catalog_orderby', [ $this, 'offer' ] );
		Hooks::filter( 'woocommerce_get_catalog_ordering_args', [ $this, 'choose' ] );
		Hooks::filter( 'posts_clauses', [ $this, 'sort' ], 20 );
		if ( $this->settings->default_order !== '' ) {
			// WooCommerce's own setting is left as it is, so that it holds again without the plugin.
			Hooks::filter( 'woocommerce_default_catalog_orderby', fn (): string => $this->settings->default_order );
		}
	}

	/**
	 * @param array<string, string> $options
	 * @return array<string, string>
	 */
	public function offer( array $options ): array {
		return array_intersect_key( $options, [ 'menu_order' => true ] ) + self::labels() + $options;
	}

	/**
	 * @param array<string, mixed> $arguments
	 * @return array<string, mixed>
	 */
	public function choose( array $arguments, string $orderby = '' ): array {
		if ( ! isset( Orderings::LISTS[ $orderby ] ) ) {
			return $arguments;
		}
		$edition = Orderings::edition( $orderby );
		if ( ! $edition ) {
			return WC()->query->get_catalog_ordering_args( 'popularity' );
		}
		$arguments['orderby'] = self::PREFIX . $edition;
		return $arguments;
	}

	/**
	 * A product that the server does not know yet comes last. The ID settles the order of those, so pages never overlap.
	 *
	 * @param array<string, string> $clauses
	 * @return array<string, string>
	 */
	public function sort( array $clauses, WP_Query $query ): array {
		global $wpdb;
		$orderby = $query->get( 'orderby' );
		if ( ! is_string( $orderby ) || ! preg_match( '/^' . self::PREFIX . '(\d+)$/D', $orderby, $parts ) ) {
			return $clauses;
		}
		$clauses['join']   .= $wpdb->prepare(
			' LEFT JOIN %i shelfrank ON shelfrank.edition = %d AND shelfrank.product_id = %i.ID ',
			Schema::positions(),
			$parts[1],
			$wpdb->posts
		);
		$clauses['orderby'] = "shelfrank.position IS NULL, shelfrank.position, $wpdb->posts.ID DESC";
		return $clauses;
	}
}
