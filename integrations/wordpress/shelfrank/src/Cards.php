<?php

declare( strict_types=1 );

namespace Shelfrank;

defined( 'ABSPATH' ) || exit;

/** Has WooCommerce draw a shelf's products as the theme draws any others, and marks their cards. */
final class Cards {
	/** track.js finds a shelf's cards by a class of this and the shelf's handle. */
	private const CLASS_PREFIX = 'shelfrank-on-';

	/** For a block theme whose catalog template has no card to copy. */
	private const PLAIN_CARD = '<!-- wp:woocommerce/product-template -->
		<!-- wp:woocommerce/product-image {"imageSizing":"thumbnail","isDescendentOfQueryLoop":true} /-->
		<!-- wp:post-title {"textAlign":"center","level":3,"isLink":true,"fontSize":"medium"} /-->
		<!-- wp:woocommerce/product-price {"textAlign":"center","isDescendentOfQueryLoop":true,"fontSize":"small"} /-->
		<!-- wp:woocommerce/product-button {"textAlign":"center","isDescendentOfQueryLoop":true,"fontSize":"small"} /-->
		<!-- /wp:woocommerce/product-template -->';

	/** The shelf whose cards are being drawn. */
	public ?Picks $current = null;

	/** @var ?array<string, mixed> The parsed block of a card. */
	private ?array $card = null;

	public function register(): void {
		Hooks::filter( 'post_class', [ $this, 'mark' ] );
		Hooks::action( 'wp_enqueue_scripts', [ $this, 'enqueue_style' ] );
	}

	public function enqueue_style(): void {
		wp_enqueue_style( 'shelfrank', Plugin::url( 'assets/shop.css' ), [], VERSION );
		// With its path, WordPress puts so small a file in the page.
		wp_style_add_data( 'shelfrank', 'path', dirname( FILE ) . '/assets/shop.css' );
	}

	/**
	 * @param string[]        $classes
	 * @param string|string[] $extra
	 * @return string[]
	 */
	public function mark( array $classes, $extra, ?int $post_id ): array {
		if ( isset( $this->current->reasons[ $post_id ] ) && $this->current->handle !== '' ) {
			$classes[] = self::CLASS_PREFIX . $this->current->handle;
		}
		return $classes;
	}

	public function grid( Picks $picks, int $columns ): string {
		if ( wp_is_block_theme() ) {
			return $this->collection( $picks, $this->new_collection( $columns ) );
		}
		return $this->with( $picks, fn (): string => self::loop( $picks->ids(), $columns ) );
	}

	/**
	 * Draws a Product Collection block with these products in place of its own.
	 *
	 * @param array<string, mixed> $block The parsed block.
	 */
	public function collection( Picks $picks, array $block ): string {
		unset( $block['attrs']['collection'] );
		$block['attrs']['query'] = [
			'isProductCollectionBlock'      => true,
			'postType'                      => 'product',
			'inherit'                       => false,
			'woocommerceHandPickedProducts' => $picks->ids(),
			'perPage'                       => count( $picks->reasons ),
			'orderBy'                       => 'post__in',
		];
		// With the ID of another collection on the page, it would turn its pages with that one.
		$block['attrs']['queryId']         = 1000000 + (int) wp_unique_id();
		$block['attrs']['forcePageReload'] = true;
		return $this->with( $picks, fn (): string => render_block( $block ) );
	}

	/** A shelf may stand inside another loop, which then goes on as it was. */
	private function with( Picks $picks, callable $draw ): string {
		$before = [];
		foreach ( [ 'post', 'product', 'woocommerce_loop' ] as $name ) {
			$before[ $name ] = $GLOBALS[ $name ] ?? null;
		}
		$this->current = $picks;
		try {
			return $draw();
		} finally {
			$this->current = null;
			if ( $before['post'] ) {
				setup_postdata( $before['post'] );
			}
			foreach ( $before as $name => $value ) {
				// phpcs:ignore WordPress.NamingConventions.PrefixAllGlobals -- It puts WooCommerce's globals back.
				$GLOBALS[ $name ] = $value;
			}
		}
	}

	/**
	 * The shortcode [products] would do the same, but it sorts by the page's "orderby" and ends the page's own loop.
	 *
	 * @param int[] $ids
	 */
	private static function loop( array $ids, int $columns ): string {
		wc_reset_loop();
		wc_setup_loop( [ 'name' => 'shelfrank', 'columns' => $columns, 'is_shortcode' => true, 'is_paginated' => false, 'total' => count( $ids ) ] );
		ob_start();
		woocommerce_product_loop_start();
		foreach ( $ids as $id ) {
			// phpcs:ignore WordPress.WP.GlobalVariablesOverride -- Templates read the global, and with() puts it back.
			$GLOBALS['post'] = get_post( $id );
			setup_postdata( $id );
			wc_get_template_part( 'content', 'product' );
		}
		woocommerce_product_loop_end();
		return '<div class="woocommerce columns-' . $columns . '">' . ob_get_clean() . '</div>';
	}

	/** @return array<string, mixed> */
	private function new_collection( int $columns ): array {
		$this->card ??= self::catalog_card() ?? parse_blocks( self::PLAIN_CARD )[0];
		return [
			'blockName'    => 'woocommerce/product-collection',
			'attrs'        => [ 'displayLayout' => [ 'type' => 'flex', 'columns' => $columns, 'shrinkColumns' => true ] ],
			'innerBlocks'  => [ $this->card ],
			'innerHTML'    => '<div class="wp-block-woocommerce-product-collection"></div>',
			'innerContent' => [ '<div class="wp-block-woocommerce-product-collection">', null, '</div>' ],
		];
	}

	/**
	 * Returns the card of the shop's catalog page, as the theme or the Site Editor has it.
	 *
	 * @return ?array<string, mixed>
	 */
	private static function catalog_card(): ?array {
		$template = get_block_templates( [ 'slug__in' => [ 'archive-product' ] ] );
		$card     = $template ? self::find_card( resolve_pattern_blocks( parse_blocks( reset( $template )->content ) ) ) : null;
		foreach ( $card['innerBlocks'] ?? [] as $index => $block ) {
			// On a shelf, a product's name stands under the shelf's heading.
			if ( $block['blockName'] === 'core/post-title' ) {
				$card['innerBlocks'][ $index ]['attrs']['level'] = 3;
			}
		}
		return $card;
	}

	/**
	 * @param array<string, mixed>[] $blocks
	 * @return ?array<string, mixed>
	 */
	private static function find_card( array $blocks ): ?array {
		foreach ( $blocks as $block ) {
			$card = $block['blockName'] === 'woocommerce/product-template' ? $block : self::find_card( $block['innerBlocks'] );
			if ( $card ) {
				return $card;
			}
		}
		return null;
	}
}
