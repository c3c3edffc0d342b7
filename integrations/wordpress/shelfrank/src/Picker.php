<?php

declare( strict_types=1 );

namespace Shelfrank;

defined( 'ABSPATH' ) || exit;

/** Chooses a shelf's products from what is kept. */
final class Picker {
	private ?Shop $shop;
	private Lists $lists;

	public function __construct( ?Shop $shop, Lists $lists ) {
		$this->shop  = $shop;
		$this->lists = $lists;
	}

	/** Returns null if the shop has no such shelf. */
	public function shelf( string $handle ): ?Shelf {
		if ( ! $this->shop ) {
			return null;
		}
		$shelf = $this->shop->shelves()[ $handle ] ?? null;
		// It may have been saved since the last renewal. If it is mistyped, that costs one renewal a minute.
		if ( ! $shelf && Health::load()->succeeded_at < time() - MINUTE_IN_SECONDS ) {
			Renewal::soon();
		}
		return $shelf;
	}

	/** @return Question[] */
	public static function questions( Shelf $shelf, Place $place, int $limit ): array {
		if ( $shelf->is_together() ) {
			return array_map( fn ( int $id ): Question => Question::together( $shelf, $id, $limit ), $place->product_ids );
		}
		return [ Question::shelf( $shelf, $place, $limit ) ];
	}

	/** Returns null if no list is kept for the place. */
	public function pick( Shelf $shelf, Place $place, int $limit ): ?Picks {
		$answers = array_filter( array_map( [ $this->lists, 'answer' ], self::questions( $shelf, $place, $limit ) ), 'is_array' );
		if ( ! $answers ) {
			return null;
		}
		$reasons = self::cut( Picks::merge( $answers ), $place, $limit );
		// Best sellers that fill the shelf were not bought with anything here, so the heading must not say that they were.
		$is_filled = $shelf->is_together() && in_array( Picks::FILLED, $reasons, true );
		$heading   = $is_filled ? __( 'You may also like', 'shelfrank' ) : $shelf->heading();
		return new Picks( $heading, $reasons, $shelf->saved ? $shelf->handle : '' );
	}

	/** Returns WooCommerce's own nearest list, under a heading that is true of it. */
	public static function stand_in( Shelf $shelf, Place $place, int $limit ): Picks {
		$most = $limit + count( $place->excluded_ids );
		if ( $shelf->is_together() ) {
			$heading = __( 'You may also like', 'shelfrank' );
			$ids     = $place->product_ids ? wc_get_related_products( $place->product_ids[0], $most ) : [];
		} else {
			$heading = __( 'Popular products', 'shelfrank' );
			$ids     = Catalog::popular( $place, 2 * $most );
		}
		return new Picks( $heading, self::cut( array_fill_keys( $ids, Picks::FILLED ), $place, $limit ), '' );
	}

	/**
	 * @param array<int, string> $reasons
	 * @return array<int, string>
	 */
	private static function cut( array $reasons, Place $place, int $limit ): array {
		$shown = Catalog::on_offer( array_diff( array_keys( $reasons ), $place->excluded_ids ), $limit );
		return array_intersect_key( $reasons, array_flip( $shown ) );
	}
}
