<?php

declare( strict_types=1 );

namespace Shelfrank;

defined( 'ABSPATH' ) || exit;

/** Bought together, in place of a product's related products and under the cart. With nothing to show, WooCommerce's own stay. */
final class Together {
	private const RELATED_TEMPLATE   = 'single-product/related.php';
	private const RELATED_COLLECTION = 'woocommerce/product-collection/related';

	private Settings $settings;
	private Picker $picker;
	private Shelves $shelves;
	private Cards $cards;

	/** What the last call of wc_get_related_products() gave, if that was the plugin's. */
	private ?Picks $related = null;

	public function __construct( Settings $settings, Picker $picker, Shelves $shelves, Cards $cards ) {
		$this->settings = $settings;
		$this->picker   = $picker;
		$this->shelves  = $shelves;
		$this->cards    = $cards;
	}

	public function register(): void {
		if ( $this->settings->related ) {
			Hooks::filter( 'pre_render_block', [ $this, 'replace_collection' ], 20 );
			Hooks::filter( 'woocommerce_output_related_products_args', [ $this, 'keep_order' ], 100 );
			Hooks::filter( 'woocommerce_related_products', [ $this, 'replace_related' ], 20 );
			Hooks::filter( 'woocommerce_product_related_posts_shuffle', fn ( bool $shuffle ): bool => $shuffle && ! $this->related );
			Hooks::filter( 'woocommerce_product_related_products_heading', [ $this, 'replace_heading' ], 20 );
			Hooks::action( 'woocommerce_before_template_part', fn ( string $name ) => $this->mark_cards( $name, $this->related ) );
			Hooks::action( 'woocommerce_after_template_part', fn ( string $name ) => $this->mark_cards( $name, null ) );
		}
		if ( $this->settings->cart ) {
			Hooks::filter( 'render_block_woocommerce/cart', fn ( string $html ): string => $html . $this->under_cart() );
			// phpcs:ignore WordPress.Security.EscapeOutput -- section() escapes the heading, and WooCommerce the cards.
			Hooks::action( 'woocommerce_after_cart', fn (): int => print $this->under_cart() );
		}
	}

	/**
	 * Fills a block theme's Related Products block, which keeps its own layout.
	 *
	 * @param array<string, mixed> $block The parsed block.
	 */
	public function replace_collection( ?string $html, array $block ): ?string {
		$query = $block['attrs']['query'] ?? [];
		if ( $html !== null || ( $block['attrs']['collection'] ?? '' ) !== self::RELATED_COLLECTION || ! empty( $query['productReference'] ) ) {
			return $html;
		}
		$picks = is_product() ? $this->pick( Place::of_page(), (int) ( $query['perPage'] ?? 0 ) ) : null;
		return $picks ? $this->cards->collection( $picks, self::with_heading( $block, $picks->heading ) ) : null;
	}

	/**
	 * @param array<string, mixed> $arguments Those of a classic theme's related products.
	 * @return array<string, mixed>
	 */
	public function keep_order( array $arguments ): array {
		if ( is_product() && $this->pick( Place::of_page(), (int) ( $arguments['posts_per_page'] ?? 0 ) ) ) {
			$arguments['orderby'] = 'none';
			$arguments['order']   = 'asc';
		}
		return $arguments;
	}

	/**
	 * @param int[]                                  $ids
	 * @param array{limit: int, excluded_ids: int[]} $arguments
	 * @return int[]
	 */
	public function replace_related( array $ids, int $product_id, array $arguments ): array {
		$this->related = null;
		// The REST API asks for every product's, and a block asks for 100 to choose from.
		if ( ! is_product() || $product_id !== get_queried_object_id() || $arguments['limit'] >= Shelf::MAX_SIZE ) {
			return $ids;
		}
		$place               = Place::of_page();
		$place->excluded_ids = $arguments['excluded_ids'];
		$this->related       = $this->pick( $place, (int) $arguments['limit'] );
		return $this->related ? $this->related->ids() : $ids;
	}

	/** A theme that has switched the heading off keeps it off. */
	public function replace_heading( ?string $heading ): ?string {
		return $heading && $this->related ? $this->related->heading : $heading;
	}

	private function mark_cards( string $template, ?Picks $picks ): void {
		if ( $template === self::RELATED_TEMPLATE ) {
			$this->cards->current = $picks;
		}
	}

	/** The cross-sells that the shop has chosen stay where they are, and are not repeated here. */
	private function under_cart(): string {
		$picks = WC()->cart && ! WC()->cart->is_empty() ? $this->pick( Place::of_cart(), Shelves::USUAL_COLUMNS ) : null;
		return $picks ? $this->shelves->section( $picks, Shelves::USUAL_COLUMNS, Shelves::page_wide( 'shelfrank-under-cart' ) ) : '';
	}

	/** Returns null if there is nothing to show. */
	private function pick( Place $place, int $limit ): ?Picks {
		$shelf = $this->picker->shelf( $this->settings->together_shelf );
		$picks = $shelf ? $this->picker->pick( $shelf, $place, $limit > 0 ? $limit : $shelf->size ) : null;
		return $picks && $picks->reasons ? $picks : null;
	}

	/**
	 * @param array<string, mixed> $block A parsed block, whose first heading gets the text.
	 * @return array<string, mixed>
	 */
	private static function with_heading( array $block, string $text ): array {
		$index = array_search( 'core/heading', array_column( $block['innerBlocks'], 'blockName' ), true );
		if ( $index !== false && preg_match( '/<(h[1-6])\b[^>]*>/', $block['innerBlocks'][ $index ]['innerHTML'], $tag ) ) {
			$html = $tag[0] . Shelves::text( $text ) . "</$tag[1]>";

			$block['innerBlocks'][ $index ]['innerHTML']    = $html;
			$block['innerBlocks'][ $index ]['innerContent'] = [ $html ];
		}
		return $block;
	}
}
