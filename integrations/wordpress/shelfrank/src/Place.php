<?php

declare( strict_types=1 );

namespace Shelfrank;

defined( 'ABSPATH' ) || exit;

use WP_Term;

/** Where a shelf stands: in a category or a brand, beside some products, or just in the shop. */
final class Place {
	public const TAXONOMIES = [ 'product_cat', 'product_brand' ];

	/** Each product of a cart takes one look-up, so only the latest count. */
	private const MAX_CART_PRODUCTS = 20;

	public int $category_id = 0;
	public int $brand_id    = 0;
	/** @var int[] The products to find companions for. */
	public array $product_ids = [];
	/** @var int[] The products that the page shows already. */
	public array $excluded_ids = [];

	/** Returns the place of the page that is being drawn. */
	public static function of_page(): self {
		if ( is_tax( self::TAXONOMIES ) ) {
			return self::of_term( get_queried_object() );
		}
		if ( is_product() ) {
			return self::of_product( get_queried_object_id() );
		}
		// Other pages may be cached for all shoppers, so they never depend on a cart.
		if ( ( is_cart() || is_checkout() ) && WC()->cart ) {
			return self::of_cart();
		}
		return new self();
	}

	public static function of_term( WP_Term $term ): self {
		$place = new self();
		if ( $term->taxonomy === 'product_brand' ) {
			$place->brand_id = $term->term_id;
		} else {
			$place->category_id = $term->term_id;
		}
		return $place;
	}

	public static function of_product( int $product_id ): self {
		$place               = new self();
		$place->product_ids  = [ $product_id ];
		$place->excluded_ids = [ $product_id ];
		return $place;
	}

	public static function of_cart(): self {
		$in_cart             = wp_parse_id_list( array_column( WC()->cart->get_cart(), 'product_id' ) );
		$place               = new self();
		$place->product_ids  = array_slice( array_reverse( $in_cart ), 0, self::MAX_CART_PRODUCTS );
		$place->excluded_ids = array_merge( $in_cart, WC()->cart->get_cross_sells() );
		return $place;
	}
}
