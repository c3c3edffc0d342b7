<?php

declare( strict_types=1 );

namespace Shelfrank;

defined( 'ABSPATH' ) || exit;

/** WooCommerce > shelfrank. Saving it also tests the connection and renews every list. */
final class SettingsPage {
	private const SLUG   = 'shelfrank';
	private const ACTION = 'shelfrank_save';

	private const MAY_SWITCH = 'manage_woocommerce';
	/** The address decides where the site and its shoppers send requests, so a Shop manager cannot change it. */
	private const MAY_CONNECT = 'manage_options';

	private Settings $settings;
	private ?Shop $shop;

	public function __construct( Settings $settings, ?Shop $shop ) {
		$this->settings = $settings;
		$this->shop     = $shop;
	}

	public function register(): void {
		add_action( 'admin_menu', [ $this, 'add_to_menu' ], 60 );
		add_action( 'admin_post_' . self::ACTION, [ $this, 'save' ] );
		add_action( 'admin_init', [ $this, 'suggest_privacy_text' ] );
		Hooks::filter( 'plugin_action_links_' . plugin_basename( FILE ), [ $this, 'add_link' ] );
	}

	public function add_to_menu(): void {
		add_submenu_page( 'woocommerce', 'shelfrank', 'shelfrank', self::MAY_SWITCH, self::SLUG, [ $this, 'draw' ] );
	}

	/**
	 * @param string[] $links
	 * @return string[]
	 */
	public function add_link( array $links ): array {
		return [ 'settings' => '<a href="' . esc_url( self::url() ) . '">' . esc_html__( 'Settings', 'shelfrank' ) . '</a>' ] + $links;
	}

	public function suggest_privacy_text(): void {
		$text = __( 'If we count views and carts, your browser tells our own shelfrank server which products you look at, click on and put in your cart, under a random number that changes each day. The cookie shelfrank_carts holds what you have just put in your cart, until that is reported. The cookie shelfrank_clicks holds, for seven days, the list on which you clicked a product. If you order that product, your order notes the list.', 'shelfrank' );
		wp_add_privacy_policy_content( 'shelfrank', '<p>' . esc_html( $text ) . '</p>' );
	}

	public function save(): void {
		if ( ! current_user_can( self::MAY_SWITCH ) ) {
			wp_die( esc_html__( 'You may not change these settings.', 'shelfrank' ), '', 403 );
		}
		check_admin_referer( self::ACTION );
		$form = isset( $_POST['shelfrank'] ) && is_array( $_POST['shelfrank'] ) ? array_map( 'sanitize_text_field', wp_unslash( $_POST['shelfrank'] ) ) : [];

		$settings = clone $this->settings;
		$settings->take_switches( $form );
		$saved = 'all';
		try {
			$settings = current_user_can( self::MAY_CONNECT ) ? self::with_connection( $settings, $form ) : $settings;
		} catch ( Failure $failure ) {
			$saved = $failure->kind;
		}
		$settings->save();
		if ( $settings->is_filled_in() ) {
			( new Renewal( $settings ) )->run( true );
		} else {
			Renewal::unschedule();
		}
		wp_safe_redirect( add_query_arg( 'saved', $saved, self::url() ) );
		exit;
	}

	/**
	 * Refuses what is malformed, and a key that must not be left in WordPress. A server that is merely down is no reason to.
	 *
	 * @param array<string, string> $form
	 * @throws Failure
	 */
	private static function with_connection( Settings $before, array $form ): Settings {
		$settings = clone $before;
		$settings->take_connection( $form['address'] ?? '', $form['key'] ?? '' );
		if ( ! $settings->is_filled_in() || $settings->key === $before->key ) {
			return $settings;
		}
		try {
			Shop::ask( $settings, [] );
		} catch ( Failure $failure ) {
			if ( $failure->kind === Failure::SECRET_KEY ) {
				throw $failure;
			}
		}
		return $settings;
	}

	public function draw(): void {
		$findings = Diagnosis::findings( $this->settings, $this->shop, Health::load() );
		// phpcs:ignore WordPress.Security.NonceVerification.Recommended -- It only chooses one of a few fixed messages.
		$saved = isset( $_GET['saved'] ) ? sanitize_key( $_GET['saved'] ) : '';
		if ( in_array( $saved, [ Failure::BAD_ADDRESS, Failure::BAD_KEY, Failure::SECRET_KEY ], true ) ) {
			array_unshift( $findings, [ 'error', ( new Failure( $saved ) )->explain() ] );
		} elseif ( $saved === 'all' ) {
			array_unshift( $findings, [ 'success', __( 'Settings saved.', 'shelfrank' ) ] );
		}
		echo '<div class="wrap"><h1>shelfrank</h1><div id="shelfrank-findings">';
		foreach ( $findings as [ $level, $text ] ) {
			wp_admin_notice( esc_html( $text ), [ 'type' => $level, 'additional_classes' => [ 'inline' ] ] );
		}
		printf( '</div><form method="post" action="%s">', esc_url( admin_url( 'admin-post.php?action=' . self::ACTION ) ) );
		wp_nonce_field( self::ACTION );
		( new SettingsForm( $this->settings, $this->shop ? $this->shop->shelves() : Shelf::standard() ) )->draw( current_user_can( self::MAY_CONNECT ) );
		submit_button( __( 'Save and test', 'shelfrank' ) );
		echo '<p class="description">' . esc_html__( 'Saving also fetches every list anew. Otherwise a change in shelfrank shows within about five minutes, or when your page cache next lets it.', 'shelfrank' ) . '</p>';
		echo '</form></div>';
	}

	private static function url(): string {
		return admin_url( 'admin.php?page=' . self::SLUG );
	}
}
