<?php

declare( strict_types=1 );

namespace Shelfrank;

defined( 'ABSPATH' ) || exit;

use RuntimeException;

/** Why the server's answer could not be had. It is kept as a kind and a detail, and worded in its reader's language. */
final class Failure extends RuntimeException {
	public const BAD_ADDRESS   = 'bad_address';
	public const BAD_KEY       = 'bad_key';
	public const UNREACHABLE   = 'unreachable';
	public const REDIRECTED    = 'redirected';
	public const STATUS        = 'status';
	public const NONSENSE      = 'nonsense';
	public const UNKNOWN_KEY   = 'unknown_key';
	public const SECRET_KEY    = 'secret_key';
	public const OTHER_VERSION = 'other_version';
	public const OTHER_STORE   = 'other_store';
	public const REFUSED       = 'refused';
	public const TROUBLE       = 'trouble';
	public const DATABASE      = 'database';

	public string $kind;

	public function __construct( string $kind, string $detail = '' ) {
		parent::__construct( mb_substr( $detail, 0, 300 ) );
		$this->kind = $kind;
	}

	/** Says what is wrong and what to do, as plain text. */
	public function explain(): string {
		$sentences = [
			self::BAD_ADDRESS   => __( 'The address and the key were not saved: the address must look like https://rank.example.', 'shelfrank' ),
			self::BAD_KEY       => __( 'The address and the key were not saved: a key begins with “shelfrank_”, and has no spaces.', 'shelfrank' ),
			/* translators: %s: an error of the network. */
			self::UNREACHABLE   => __( 'This site cannot reach the server. Check its address, and that shelfrank is running. (%s)', 'shelfrank' ),
			/* translators: %s: a web address. */
			self::REDIRECTED    => __( 'The address redirects to %s. If that is shelfrank, enter it in place of this one.', 'shelfrank' ),
			/* translators: %s: an HTTP status, such as 502. */
			self::STATUS        => __( 'The server answered with status %s. Check its address, and any proxy or firewall in front of it.', 'shelfrank' ),
			self::NONSENSE      => __( 'Something answers at this address, but not as shelfrank does. Use the address of its console.', 'shelfrank' ),
			self::UNKNOWN_KEY   => __( 'The server does not know this key. It may be mistyped or revoked.', 'shelfrank' ),
			self::SECRET_KEY    => __( 'That key can read your sales figures, so the plugin will not use it. Use a storefront key.', 'shelfrank' ),
			/* translators: %s: the server's message. */
			self::OTHER_VERSION => __( 'The server and this plugin are of different releases. Upgrade the server, and install the plugin that it offers. (%s)', 'shelfrank' ),
			/* translators: %s: the name of a shop in shelfrank. */
			self::OTHER_STORE   => __( 'The key’s shop, “%s”, has none of this site’s products. Connect this store on the console’s Sources page, or use the key of the shop that it is connected to.', 'shelfrank' ),
			/* translators: %s: the server's message. */
			self::REFUSED       => __( 'The server refused a request: %s', 'shelfrank' ),
			/* translators: %s: the server's message. */
			self::TROUBLE       => __( 'The server is busy or in trouble: %s', 'shelfrank' ),
			/* translators: %s: the database's message. */
			self::DATABASE      => __( 'This site’s database could not keep the lists: %s', 'shelfrank' ),
		];
		return sprintf( $sentences[ $this->kind ] ?? '%s', $this->getMessage() );
	}
}
