<?php

declare( strict_types=1 );

namespace Shelfrank;

defined( 'ABSPATH' ) || exit;

/** What the settings page holds. */
final class Settings {
	public const OPTION = 'shelfrank_settings';

	public const TRACK_NOBODY     = 'off';
	public const TRACK_CONSENTING = 'consenting';
	public const TRACK_ALL        = 'all';

	public const MAX_BADGE_TOP = 20;

	/** The server's address, with no slash at its end. */
	public string $address = '';
	public string $key     = '';

	public bool $shelves = true;
	/** The shelf above each category's and brand's products, or '' for none. */
	public string $category_shelf = '';

	public bool $related          = true;
	public bool $cart             = true;
	public string $together_shelf = Shelf::BOUGHT_TOGETHER;

	public bool $sorting = true;
	/** A key of Orderings::LISTS, or '' for WooCommerce's own default. */
	public string $default_order = '';

	public bool $badges   = true;
	public int $badge_top = 3;

	public string $tracking = self::TRACK_NOBODY;

	public static function load(): self {
		$settings = new self();
		foreach ( (array) get_option( self::OPTION, [] ) as $name => $value ) {
			if ( isset( $settings->$name ) && gettype( $settings->$name ) === gettype( $value ) ) {
				$settings->$name = $value;
			}
		}
		return $settings;
	}

	public function save(): void {
		update_option( self::OPTION, get_object_vars( $this ), true );
	}

	public function is_filled_in(): bool {
		return $this->address !== '' && $this->key !== '';
	}

	/**
	 * Takes all but the address and the key from the form. A box that is not ticked is not sent.
	 *
	 * @param array<string, string> $form
	 */
	public function take_switches( array $form ): void {
		foreach ( [ 'shelves', 'related', 'cart', 'sorting', 'badges' ] as $name ) {
			$this->$name = ! empty( $form[ $name ] );
		}
		$this->category_shelf = self::handle( $form['category_shelf'] ?? '', '' );
		$this->together_shelf = self::handle( $form['together_shelf'] ?? '', Shelf::BOUGHT_TOGETHER );
		$this->default_order  = self::one_of( $form['default_order'] ?? '', [ '', ...array_keys( Orderings::LISTS ) ] );
		$this->tracking       = self::one_of( $form['tracking'] ?? '', [ self::TRACK_NOBODY, self::TRACK_CONSENTING, self::TRACK_ALL ] );
		$this->badge_top      = max( 1, min( self::MAX_BADGE_TOP, (int) ( $form['badge_top'] ?? 3 ) ) );
	}

	/**
	 * Takes the address and the key, or neither if one is malformed.
	 *
	 * @throws Failure
	 */
	public function take_connection( string $address, string $key ): void {
		$address = self::clean_address( $address );
		$key     = trim( $key, " \t\r\n\"'" );
		if ( $key !== '' && ! preg_match( '/^shelfrank_[\w-]{1,200}$/D', $key ) ) {
			throw new Failure( Failure::BAD_KEY );
		}
		$this->address = $address;
		$this->key     = $key;
	}

	/**
	 * People paste the console's link or the API's: rank.example/#/shelves and https://rank.example/graphql
	 * both mean https://rank.example.
	 *
	 * @throws Failure
	 */
	private static function clean_address( string $typed ): string {
		$address = preg_replace( '~((?<!/)/graphql)?/*([?#].*)?$~sD', '', trim( $typed ), 1 );
		if ( trim( $typed ) === '' ) {
			return '';
		}
		if ( strpos( $address, '://' ) === false ) {
			$address = ( self::is_local( "http://$address" ) ? 'http://' : 'https://' ) . $address;
		}
		// A user and a password are refused, since the address is printed in pages.
		if ( ! preg_match( '~^https?://([\w.-]+|\[[0-9a-f:]+\])(:\d{1,5})?(/[\w.\~%-]+)*$~iD', $address ) ) {
			throw new Failure( Failure::BAD_ADDRESS );
		}
		return $address;
	}

	/** Whether an address is on this machine or a private network, as far as its text shows. */
	public static function is_local( string $address ): bool {
		$host = trim( (string) wp_parse_url( $address, PHP_URL_HOST ), '[]' );
		if ( filter_var( $host, FILTER_VALIDATE_IP ) ) {
			return ! filter_var( $host, FILTER_VALIDATE_IP, FILTER_FLAG_NO_PRIV_RANGE | FILTER_FLAG_NO_RES_RANGE );
		}
		return strpos( $host, '.' ) === false;
	}

	private static function handle( string $value, string $otherwise ): string {
		return Shelf::is_handle( $value ) ? $value : $otherwise;
	}

	/** @param string[] $choices The first is the default. */
	private static function one_of( string $value, array $choices ): string {
		return in_array( $value, $choices, true ) ? $value : $choices[0];
	}
}
