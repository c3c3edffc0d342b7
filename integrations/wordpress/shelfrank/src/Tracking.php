<?php

declare( strict_types=1 );

namespace Shelfrank;

defined( 'ABSPATH' ) || exit;

use WC_Order;

/**
 * The site's side of track.js, which reports from the browser so that cached pages count too. The two share two cookies.
 * Only the script creates them, and it deletes them when consent ends.
 */
final class Tracking {
	public const LINE_META = '_shelfrank_shelf';

	/** "0", and then a dot and an ID for each product that has been put in the cart and not yet reported. */
	private const CARTS_COOKIE = 'shelfrank_carts';
	/** ID.handle.time for each product that was clicked on a shelf, joined by "~". */
	private const CLICKS_COOKIE = 'shelfrank_clicks';
	private const MAX_CARTS     = 50;

	private Settings $settings;

	/** @var int[] The products that this request has put in the cart. */
	private array $carted = [];

	public function __construct( Settings $settings ) {
		$this->settings = $settings;
	}

	public function register(): void {
		Hooks::action( 'wp_enqueue_scripts', [ $this, 'enqueue' ] );
		Hooks::action( 'woocommerce_add_to_cart', [ $this, 'note_cart' ] );
		// The block checkout makes its lines when its page opens, so they are stamped only once the order is placed.
		Hooks::action( 'woocommerce_checkout_order_created', [ $this, 'stamp' ] );
		Hooks::action( 'woocommerce_store_api_checkout_order_processed', [ $this, 'stamp' ] );
		add_filter( 'wp_consent_api_registered_' . plugin_basename( FILE ), '__return_true' );
	}

	/** Nothing here differs between shoppers, so the page can be cached. */
	public function enqueue(): void {
		$config = [
			'endpoint'     => $this->settings->address . '/graphql?key=' . $this->settings->key,
			'productId'    => is_product() ? (string) get_queried_object_id() : '',
			'needsConsent' => $this->settings->tracking !== Settings::TRACK_ALL,
			'cookiePath'   => self::cookie_path(),
		];
		wp_enqueue_script( 'shelfrank-track', Plugin::url( 'assets/track.js' ), [], VERSION, [ 'strategy' => 'defer', 'in_footer' => true ] );
		wp_add_inline_script( 'shelfrank-track', 'window.shelfrankTracking = ' . wp_json_encode( $config, JSON_HEX_TAG ) . ';', 'before' );
	}

	/** WooCommerce's blocks do not tell the browser which product was added, so a cookie does. */
	public function note_cart( string $item_key, int $product_id ): void {
		$waiting = self::cookie( self::CARTS_COOKIE );
		if ( $waiting === '' || headers_sent() ) {
			return;
		}
		$this->carted[] = $product_id;
		$ids            = array_filter( wp_parse_id_list( array_merge( explode( '.', $waiting ), $this->carted ) ) );
		$value          = implode( '.', [ 0, ...array_slice( $ids, -self::MAX_CARTS ) ] );
		setcookie( self::CARTS_COOKIE, $value, [ 'path' => self::cookie_path(), 'samesite' => 'Lax' ] );
	}

	/** Gives each line the shelf that its product was last clicked on. A second attempt to pay is stamped anew. */
	public function stamp( WC_Order $order ): void {
		$handles = self::read_clicks( self::cookie( self::CLICKS_COOKIE ), time() );
		foreach ( $order->get_items() as $line ) {
			$handle = $handles[ $line->get_product_id() ] ?? '';
			if ( $handle === $line->get_meta( self::LINE_META ) ) {
				continue;
			}
			if ( $handle === '' ) {
				$line->delete_meta_data( self::LINE_META );
			} else {
				$line->update_meta_data( self::LINE_META, $handle );
			}
			$line->save_meta_data();
		}
	}

	/**
	 * Shoppers can write the cookie, so whatever is malformed is passed over.
	 *
	 * @return array<int, string> The handles of the last seven days' clicks, by product.
	 */
	public static function read_clicks( string $cookie, int $now ): array {
		$handles = [];
		foreach ( explode( '~', $cookie ) as $click ) {
			if ( preg_match( '/^(\d{1,18})\.([^.]+)\.(\d{1,12})$/D', $click, $parts ) && Shelf::is_handle( $parts[2] ) && $parts[3] > $now - WEEK_IN_SECONDS ) {
				$handles[ (int) $parts[1] ] = $parts[2];
			}
		}
		return $handles;
	}

	/** Returns '' if the shopper has refused since the cookie was set. */
	private static function cookie( string $name ): string {
		if ( ! isset( $_COOKIE[ $name ] ) || ( function_exists( 'wp_has_consent' ) && ! wp_has_consent( 'statistics' ) ) ) {
			return '';
		}
		return sanitize_text_field( wp_unslash( $_COOKIE[ $name ] ) );
	}

	private static function cookie_path(): string {
		return COOKIEPATH ?: '/';
	}
}
