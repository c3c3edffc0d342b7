<?php

declare( strict_types=1 );

namespace Shelfrank;

defined( 'ABSPATH' ) || exit;

/** A shelf anywhere: the block, the shortcode, and the one above each category's products. */
final class Shelves {
	public const USUAL_COLUMNS = 4;

	private Settings $settings;
	private Picker $picker;
	private Cards $cards;

	public function __construct( Settings $settings, Picker $picker, Cards $cards ) {
		$this->settings = $settings;
		$this->picker   = $picker;
		$this->cards    = $cards;
	}

	public function register(): void {
		register_block_type( dirname( FILE ) . '/block', [ 'render_callback' => Hooks::drawing( [ $this, 'block' ] ) ] );
		add_shortcode( 'shelfrank', Hooks::drawing( [ $this, 'shortcode' ] ) );
		Descriptions::register();
		if ( $this->settings->category_shelf === '' ) {
			return;
		}
		if ( wp_is_block_theme() ) {
			Hooks::filter( 'render_block_core/term-description', fn ( ?string $html ): string => $html . $this->above_products() );
		} else {
			// phpcs:ignore WordPress.Security.EscapeOutput -- section() escapes the heading, and WooCommerce the cards.
			Hooks::action( 'woocommerce_archive_description', fn (): int => print $this->above_products(), 20 );
		}
	}

	/** @param array<string, mixed> $attributes */
	public function block( array $attributes ): string {
		$wrapper = get_block_wrapper_attributes( [ 'class' => 'shelfrank-shelf' ] );
		return $this->draw( new Placement( $attributes ), Place::of_page(), $wrapper );
	}

	/** @param array<string, string> $attributes */
	public function shortcode( array $attributes ): string {
		$defaults = array_fill_keys( [ 'handle', 'heading', 'limit', 'columns', 'category' ], null );
		return $this->draw( new Placement( shortcode_atts( $defaults, $attributes, 'shelfrank' ) ), Place::of_page() );
	}

	/** @param string $wrapper The attributes of the outer element, as HTML. */
	public function draw( Placement $placement, Place $page, string $wrapper = 'class="shelfrank-shelf"' ): string {
		$shelf = $this->picker->shelf( $placement->handle );
		$place = $placement->place_on( $page );
		// A card may show its product's description, which may hold a shelf, which would show that card again.
		if ( ! $this->settings->shelves || ! $shelf || ! $place || $this->cards->current ) {
			return '';
		}
		$limit = $placement->limit ?: $shelf->size;
		$picks = $this->picker->pick( $shelf, $place, $limit );
		if ( ! $picks ) {
			$picks = Picker::stand_in( $shelf, $place, $limit );
			// The chosen heading may be "Gifts under $30", which is not true of the stand-in.
			$picks->heading = $placement->heading === '' ? '' : $picks->heading;
		} elseif ( $placement->heading !== null ) {
			$picks->heading = $placement->heading;
		}
		return $this->section( $picks, $placement->columns, $wrapper );
	}

	/** @param string $wrapper The attributes of the outer element, as HTML. */
	public function section( Picks $picks, int $columns, string $wrapper ): string {
		if ( ! $picks->reasons ) {
			return '';
		}
		$heading = $picks->heading === '' ? '' : '<h2 class="shelfrank-heading wp-block-heading">' . self::text( $picks->heading ) . '</h2>';
		return "<section $wrapper>$heading" . $this->cards->grid( $picks, $columns ) . '</section>';
	}

	/** Escapes text for a page whose shortcodes may still be run: a shelf's title of "[products]" stays text. */
	public static function text( string $text ): string {
		return strtr( esc_html( $text ), [ '[' => '&#91;', ']' => '&#93;' ] );
	}

	private function above_products(): string {
		if ( ! is_tax( Place::TAXONOMIES ) || is_paged() ) {
			return '';
		}
		$placement = new Placement( [ 'handle' => $this->settings->category_shelf, 'limit' => self::USUAL_COLUMNS ] );
		return $this->draw( $placement, Place::of_page(), self::page_wide( 'shelfrank-above-products' ) );
	}

	/** Returns the attributes of a shelf that is as wide as WooCommerce's own content. */
	public static function page_wide( string $name ): string {
		return 'class="' . esc_attr( "shelfrank-shelf $name" . ( wp_is_block_theme() ? ' alignwide' : '' ) ) . '"';
	}
}
