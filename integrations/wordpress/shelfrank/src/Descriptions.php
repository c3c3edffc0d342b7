<?php

declare( strict_types=1 );

namespace Shelfrank;

defined( 'ABSPATH' ) || exit;

use WC_Product;

/** The shortcode in a product's or a category's description, which is used for more than drawing that page. */
final class Descriptions {
	public static function register(): void {
		Hooks::filter( 'woocommerce_structured_data_product', [ self::class, 'describe' ] );
		// These blocks run no shortcodes.
		Hooks::filter( 'render_block_core/term-description', fn ( string $html ): string => self::replace( $html, true ), 9 );
		Hooks::filter( 'render_block_core/post-excerpt', fn ( string $html ): string => self::replace( $html, is_singular() && get_the_ID() === get_queried_object_id() ) );
	}

	/**
	 * Keeps other products' names and prices out of the description that search engines read.
	 *
	 * @param array<string, mixed> $markup
	 * @return array<string, mixed>
	 */
	public static function describe( array $markup, WC_Product $product ): array {
		$text = $product->get_short_description() ?: $product->get_description();
		if ( has_shortcode( $text, 'shelfrank' ) ) {
			$markup['description'] = wp_strip_all_tags( do_shortcode( self::replace( $text, false ) ) );
		}
		return $markup;
	}

	/** Replaces each shortcode with its shelf, or with nothing. */
	private static function replace( string $text, bool $draws ): string {
		$pattern = '/' . get_shortcode_regex( [ 'shelfrank' ] ) . '/';
		return (string) preg_replace_callback( $pattern, fn ( array $match ): string => $draws ? do_shortcode( $match[0] ) : '', $text );
	}
}
