<?php

declare( strict_types=1 );

namespace Shelfrank;

defined( 'ABSPATH' ) || exit;

/** The fields of the settings page. */
final class SettingsForm {
	private Settings $settings;
	/** @var array<string, Shelf> */
	private array $shelves;

	/** @param array<string, Shelf> $shelves */
	public function __construct( Settings $settings, array $shelves ) {
		$this->settings = $settings;
		$this->shelves  = $shelves;
	}

	public function draw( bool $may_connect ): void {
		echo '<table class="form-table" role="presentation">';

		self::begin_row( __( 'Server', 'shelfrank' ) );
		$this->text( 'address', __( 'Address', 'shelfrank' ), 'https://rank.example', $may_connect );
		if ( $may_connect ) {
			$this->text( 'key', __( 'Storefront key', 'shelfrank' ), 'shelfrank_…', true );
		}
		self::end_row( $may_connect ? __( 'A storefront key reads lists, and no sales figures.', 'shelfrank' ) : __( 'Only an administrator can change the address and the key.', 'shelfrank' ) );

		self::begin_row( __( 'Shelves', 'shelfrank' ) );
		$this->checkbox( 'shelves', __( 'Show shelves', 'shelfrank' ) );
		$this->select( 'category_shelf', __( 'Above each category’s and brand’s products', 'shelfrank' ), [ '' => __( 'None', 'shelfrank' ) ] + $this->titles( false ) );
		/* translators: %s: a shortcode. */
		self::end_row( sprintf( __( 'Put one anywhere with the block “Shelf”, or with %s.', 'shelfrank' ), '[shelfrank handle="best-sellers"]' ) );

		self::begin_row( __( 'Bought together', 'shelfrank' ) );
		$this->checkbox( 'related', __( 'In place of related products', 'shelfrank' ) );
		$this->checkbox( 'cart', __( 'Under the cart', 'shelfrank' ) );
		$this->select( 'together_shelf', __( 'From the shelf', 'shelfrank' ), $this->titles( true ) );
		self::end_row( __( 'A product keeps its related products until three shoppers have bought something else with it.', 'shelfrank' ) );

		self::begin_row( __( 'Sorting', 'shelfrank' ) );
		$this->checkbox( 'sorting', __( 'Offer “Best selling” and “Trending”', 'shelfrank' ) );
		$this->select( 'default_order', __( 'Default order', 'shelfrank' ), [ '' => __( 'WooCommerce’s own', 'shelfrank' ) ] + Sorting::labels() );
		self::end_row( __( 'Sold-out products come last.', 'shelfrank' ) );

		$ranks = range( 1, Settings::MAX_BADGE_TOP );
		self::begin_row( __( 'Badges', 'shelfrank' ) );
		$this->checkbox( 'badges', __( 'Show badges such as “#1 in Mugs”', 'shelfrank' ) );
		$this->select( 'badge_top', __( 'Lowest rank that earns one', 'shelfrank' ), array_combine( $ranks, array_map( 'strval', $ranks ) ) );
		self::end_row( __( 'They go by the last seven days.', 'shelfrank' ) );

		self::begin_row( __( 'Views and carts', 'shelfrank' ) );
		$this->select(
			'tracking',
			__( 'Count', 'shelfrank' ),
			[
				Settings::TRACK_NOBODY     => __( 'Nobody', 'shelfrank' ),
				Settings::TRACK_CONSENTING => __( 'Shoppers who consent to statistics', 'shelfrank' ),
				Settings::TRACK_ALL        => __( 'Everyone: this site need not ask for consent', 'shelfrank' ),
			]
		);
		self::end_row( __( 'This also counts what each shelf earns. A cookie banner that supports the WP Consent API is obeyed in either case.', 'shelfrank' ) );

		echo '</table>';
	}

	/** @return array<string, string> By handle. */
	private function titles( bool $together ): array {
		$shelves = array_filter( $this->shelves, fn ( Shelf $shelf ): bool => $shelf->is_together() === $together );
		return array_map( fn ( Shelf $shelf ): string => "{$shelf->heading()} ($shelf->handle)", $shelves );
	}

	private static function begin_row( string $title ): void {
		printf( '<tr><th scope="row">%1$s</th><td><fieldset><legend class="screen-reader-text">%1$s</legend>', esc_html( $title ) );
	}

	private static function end_row( string $help ): void {
		printf( '<p class="description">%s</p></fieldset></td></tr>', esc_html( $help ) );
	}

	private function text( string $name, string $label, string $example, bool $enabled ): void {
		printf(
			'<label>%s<br><input type="text" class="regular-text code" name="shelfrank[%s]" value="%s" placeholder="%s" autocomplete="off" spellcheck="false" %s></label><br>',
			esc_html( $label ),
			esc_attr( $name ),
			esc_attr( $this->settings->$name ),
			esc_attr( $example ),
			disabled( $enabled, false, false )
		);
	}

	private function checkbox( string $name, string $label ): void {
		printf(
			'<label><input type="checkbox" name="shelfrank[%s]" value="1" %s> %s</label><br>',
			esc_attr( $name ),
			checked( $this->settings->$name, true, false ),
			esc_html( $label )
		);
	}

	/** @param array<int|string, string> $choices */
	private function select( string $name, string $label, array $choices ): void {
		printf( '<label>%s <select name="shelfrank[%s]">', esc_html( $label ), esc_attr( $name ) );
		foreach ( $choices as $value => $text ) {
			printf( '<option value="%s" %s>%s</option>', esc_attr( (string) $value ), selected( $this->settings->$name, $value, false ), esc_html( $text ) );
		}
		echo '</select></label><br>';
	}
}
