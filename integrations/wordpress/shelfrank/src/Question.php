<?php

declare( strict_types=1 );

namespace Shelfrank;

defined( 'ABSPATH' ) || exit;

/** One list to ask the server for, as a GraphQL field. Its text is also the name under which the answer is kept. */
final class Question {
	public const PRODUCTS = 'products';
	public const BADGES   = 'badges';

	/** Pages leave out some of a list's products, such as those in the cart, so a shelf is asked for with spares. */
	private const USUAL_SIZE = 24;
	private const SPARES     = 8;

	/** A little under the five minutes between scheduled renewals, so that each of them takes it. */
	private const EACH_RENEWAL = 4 * MINUTE_IN_SECONDS;

	/** PRODUCTS or BADGES. */
	public string $kind;
	public string $field;
	/** How often it is renewed while no page is drawn with it, as behind a page cache. */
	public int $idle_seconds;

	public function __construct( string $kind, string $field, int $idle_seconds ) {
		$this->kind         = $kind;
		$this->field        = $field;
		$this->idle_seconds = $idle_seconds;
	}

	/** Asks for a shelf of best sellers or trends, in the place's category or brand. */
	public static function shelf( Shelf $shelf, Place $place, int $limit ): self {
		$arguments = 'size: ' . self::size( $limit );
		if ( $place->category_id ) {
			$arguments .= ", categoryId: \"woocommerce:$place->category_id\"";
		}
		if ( $place->brand_id ) {
			$arguments .= ", brandId: \"woocommerce:$place->brand_id\"";
		}
		if ( $shelf->saved ) {
			$field = self::saved( $shelf, $arguments );
		} elseif ( $shelf->kind === 'TRENDING' ) {
			$field = "trending(days: 7, availableOnly: true, $arguments) { items: entries { product { id } } }";
		} else {
			$field = "rankings(period: MONTHLY, availableOnly: true, $arguments) { items: entries { product { id } } }";
		}
		return new self( self::PRODUCTS, $field, $place->category_id || $place->brand_id ? HOUR_IN_SECONDS : self::EACH_RENEWAL );
	}

	/** Asks what is bought with one product. */
	public static function together( Shelf $shelf, int $product_id, int $limit ): self {
		$arguments = 'size: ' . self::size( $limit ) . ", productIds: [\"$product_id\"]";
		$field     = $shelf->saved ? self::saved( $shelf, $arguments ) : "together(availableOnly: true, $arguments) { product { id } }";
		return new self( self::PRODUCTS, $field, DAY_IN_SECONDS );
	}

	public static function badges( int $top ): self {
		$field = "badgeHolders(top: $top) { productId badge { rank category { id name parent { name } } } }";
		return new self( self::BADGES, $field, self::EACH_RENEWAL );
	}

	public function id(): string {
		return md5( $this->field );
	}

	/**
	 * Reduces the field's value to what is kept.
	 *
	 * @param mixed $value
	 * @return array<int, mixed> By post ID, in order: each product's ShelfReason, or its rank and its category's name.
	 * @throws Failure
	 */
	public function read( $value ): array {
		$answer = $this->kind === self::BADGES ? self::read_badges( $value ) : self::read_products( $value );
		unset( $answer[0] );
		return $answer;
	}

	private static function saved( Shelf $shelf, string $arguments ): string {
		return "shelf(handle: \"$shelf->handle\", $arguments) { items { reason product { id } } }";
	}

	/** There are two sizes, so that blocks with different limits share one list. */
	private static function size( int $limit ): int {
		return $limit + self::SPARES <= self::USUAL_SIZE ? self::USUAL_SIZE : Shelf::MAX_SIZE;
	}

	/**
	 * @param mixed $value Null for a shelf that has been deleted.
	 * @return array<int, string>
	 */
	private static function read_products( $value ): array {
		$reasons = [];
		foreach ( Json::items( $value['items'] ?? $value ?? [], Shelf::MAX_SIZE ) as $item ) {
			$reason = $item['reason'] ?? Picks::RANKED;
			Json::expect( in_array( $reason, [ Picks::RANKED, Picks::PINNED, Picks::FILLED ], true ) );
			$reasons[ Json::post_id( $item['product']['id'] ?? null ) ] = $reason;
		}
		return $reasons;
	}

	/**
	 * @param mixed $value
	 * @return array<int, array{int, string}> The name is '' for the whole shop.
	 */
	private static function read_badges( $value ): array {
		$holders    = Json::items( $value, 5000 );
		$categories = array_filter( array_map( fn ( $holder ) => $holder['badge']['category'] ?? null, $holders ) );
		$ids        = [];
		foreach ( $categories as $category ) {
			$ids[ Json::text( $category['name'] ?? null ) ][ Json::text( $category['id'] ?? null ) ] = true;
		}
		$badges = [];
		foreach ( $holders as $index => $holder ) {
			$category = $categories[ $index ] ?? null;
			$name     = $category['name'] ?? '';
			// Men's and women's shoes would otherwise both read "#1 in Shoes".
			if ( isset( $category['parent']['name'] ) && count( $ids[ $name ] ) > 1 ) {
				$name = Json::text( $category['parent']['name'] ) . " › $name";
			}
			$badges[ Json::post_id( $holder['productId'] ?? null ) ] = [ Json::number( $holder['badge']['rank'] ?? null, 1, 100 ), $name ];
		}
		return $badges;
	}
}
