<?php

declare( strict_types=1 );

namespace Shelfrank;

defined( 'ABSPATH' ) || exit;

use WP_Block;

/** "#1 in Mugs" on a product's card and its page, and "Featured" on a card that is pinned to a shelf. */
final class Badges {
	private Settings $settings;
	private Lists $lists;
	private Cards $cards;

	public function __construct( Settings $settings, Lists $lists, Cards $cards ) {
		$this->settings = $settings;
		$this->lists    = $lists;
		$this->cards    = $cards;
	}

	public function register(): void {
		Hooks::filter( 'render_block_woocommerce/product-image', [ $this, 'on_block_card' ] );
		Hooks::filter( 'render_block_core/post-title', [ $this, 'on_block_page' ] );
		Hooks::action( 'woocommerce_before_shop_loop_item_title', [ $this, 'on_classic_card' ], 9 );
		Hooks::action( 'woocommerce_single_product_summary', [ $this, 'on_classic_page' ], 4 );
	}

	/** @param array<string, mixed> $parsed */
	public function on_block_card( string $html, array $parsed, WP_Block $block ): string {
		$end = strrpos( $html, '</div>' );
		return $end === false ? $html : substr_replace( $html, $this->on_card( (int) ( $block->context['postId'] ?? 0 ) ), $end, 0 );
	}

	/** @param array<string, mixed> $parsed */
	public function on_block_page( string $html, array $parsed, WP_Block $block ): string {
		$is_page_title = is_product() && ! isset( $block->context['queryId'] ) && ( $block->context['postId'] ?? 0 ) === get_queried_object_id();
		return $is_page_title ? $this->on_page( get_queried_object_id() ) . $html : $html;
	}

	public function on_classic_card(): void {
		if ( self::is_classic_template() ) {
			echo wp_kses_post( $this->on_card( (int) get_the_ID() ) );
		}
	}

	public function on_classic_page(): void {
		if ( self::is_classic_template() ) {
			echo wp_kses_post( $this->on_page( (int) get_the_ID() ) );
		}
	}

	/** WooCommerce also fires the classic hooks around a block template's blocks, from a filter. Those have their badges already. */
	private static function is_classic_template(): bool {
		return ! doing_filter( 'render_block' );
	}

	private function on_card( int $product_id ): string {
		// A pin is not passed off as a best seller, even with badges off.
		$is_pinned = ( $this->cards->current->reasons[ $product_id ] ?? '' ) === Picks::PINNED;
		$text      = $is_pinned ? __( 'Featured', 'shelfrank' ) : $this->text( $product_id );
		return $text === '' ? '' : '<span class="shelfrank-badge shelfrank-badge-card">' . Shelves::text( $text ) . '</span>';
	}

	private function on_page( int $product_id ): string {
		$text = $this->text( $product_id );
		return $text === '' ? '' : '<p class="shelfrank-badge-line"><span class="shelfrank-badge">' . Shelves::text( $text ) . '</span></p>';
	}

	private function text( int $product_id ): string {
		$badge = $this->settings->badges ? ( $this->lists->answer( Question::badges( $this->settings->badge_top ) )[ $product_id ] ?? null ) : null;
		if ( ! $badge ) {
			return '';
		}
		[ $rank, $category ] = $badge;
		if ( $category === '' ) {
			/* translators: %d: a product's rank in the whole shop. */
			return sprintf( __( '#%d best seller', 'shelfrank' ), $rank );
		}
		/* translators: 1: a product's rank, 2: the name of a category. */
		return sprintf( __( '#%1$d in %2$s', 'shelfrank' ), $rank, $category );
	}
}
