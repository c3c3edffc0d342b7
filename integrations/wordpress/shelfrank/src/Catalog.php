<?php

declare( strict_types=1 );

namespace Shelfrank;

defined( 'ABSPATH' ) || exit;

use WC_Product;
use WP_Query;

/** What WooCommerce itself says of products. */
final class Catalog {
	/**
	 * Returns the first products that a shelf may show now. A kept list may be minutes old, or days if the server is down.
	 *
	 * @param int[] $ids
	 * @return int[]
	 */
	public static function on_offer( array $ids, int $limit ): array {
		_prime_post_caches( $ids );
		$shown = [];
		foreach ( $ids as $id ) {
			if ( count( $shown ) < $limit && get_post_type( $id ) === 'product' && self::is_on_offer( wc_get_product( $id ) ?: null ) ) {
				$shown[] = $id;
			}
		}
		return $shown;
	}

	/**
	 * Returns the products of the place's category or brand by WooCommerce's own count of sales.
	 *
	 * @return int[]
	 */
	public static function popular( Place $place, int $most ): array {
		$terms     = array_filter( [ 'product_cat' => $place->category_id, 'product_brand' => $place->brand_id ] );
		$tax_query = [];
		foreach ( $terms as $taxonomy => $term_id ) {
			$tax_query[] = [ 'taxonomy' => $taxonomy, 'terms' => $term_id ];
		}
		$query = [
			'post_type'      => 'product',
			'post_status'    => 'publish',
			'fields'         => 'ids',
			'posts_per_page' => $most,
			'no_found_rows'  => true,
			// phpcs:ignore WordPress.DB.SlowDBQuery -- It is the query of the category's own page.
			'tax_query'      => WC()->query->get_tax_query( $tax_query ),
		];
		$found = new WP_Query( $query + WC()->query->get_catalog_ordering_args( 'popularity' ) );
		WC()->query->remove_ordering_args();
		return array_map( 'intval', $found->posts );
	}

	/** For someone who may edit it, is_visible() is true of a draft too. */
	private static function is_on_offer( ?WC_Product $product ): bool {
		return $product
			&& $product->get_status() === 'publish'
			&& $product->get_post_password() === ''
			&& in_array( $product->get_catalog_visibility(), [ 'visible', 'catalog' ], true )
			&& $product->is_visible()
			&& $product->is_in_stock();
	}
}
