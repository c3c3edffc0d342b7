<?php

declare( strict_types=1 );

namespace Shelfrank;

defined( 'ABSPATH' ) || exit;

/** What a block or a shortcode asks for. */
final class Placement {
	private const MAX_COLUMNS = 6;

	public string $handle;
	/** Null for the shelf's own, and '' for none. */
	public ?string $heading;
	/** 0 for the shelf's own size. */
	public int $limit;
	public int $columns;
	/** '' for the page's, "all" for the whole shop, or a category's slug or ID. */
	public string $category;

	/** @param array<string, mixed> $attributes As a block or a shortcode has them. */
	public function __construct( array $attributes ) {
		$attributes     = array_map( fn ( $value ): string => trim( (string) $value ), array_filter( $attributes, 'is_scalar' ) );
		$columns        = (int) ( $attributes['columns'] ?? 0 );
		$this->handle   = strtolower( $attributes['handle'] ?? '' ) ?: Shelf::BEST_SELLERS;
		$this->heading  = $attributes['heading'] ?? null;
		$this->limit    = max( 0, min( Shelf::MAX_SIZE, (int) ( $attributes['limit'] ?? 0 ) ) );
		$this->columns  = $columns > 0 ? min( self::MAX_COLUMNS, $columns ) : Shelves::USUAL_COLUMNS;
		$this->category = $attributes['category'] ?? '';
	}

	/** Returns the page's place with the chosen category, or null if there is no such category. */
	public function place_on( Place $page ): ?Place {
		if ( $this->category === '' ) {
			return $page;
		}
		$place              = clone $page;
		$place->brand_id    = 0;
		$place->category_id = 0;
		if ( $this->category === 'all' ) {
			return $place;
		}
		$term = is_numeric( $this->category ) ? get_term_by( 'id', $this->category, 'product_cat' ) : false;
		$term = $term ?: get_term_by( 'slug', $this->category, 'product_cat' );
		if ( ! $term ) {
			return null;
		}
		$place->category_id = $term->term_id;
		return $place;
	}
}
