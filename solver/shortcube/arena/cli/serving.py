"""serve: its options, and what it says as it starts."""

import argparse
import ipaddress
import sys
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path
from urllib.parse import urlsplit

from ..base.commands import arena_command
from ..base.problem import Problem
from ..outbound.web import checked_url, is_loopback
from ..service.data import Data
from ..service.folder import default_path
from ..transport import forwarding, listener, oauth, phone
from ..transport.site import Options
from . import common, qrcode
from .common import note


def add_commands(commands: common.Commands) -> None:
    parser = common.command(commands, "serve", _serve)
    common.add_data(parser)
    add = parser.add_argument
    add("--host", help=f"the address to listen on ({listener.HOST})")
    add("--port", type=common.between(0, 65535), default=listener.PORT, help="%(default)s; 0: any")
    add("--phone", action="store_true", help="print a link that lets in a phone on this network")
    add("--solver", choices=["on", "off"], help="the page's solver for everyone, or for nobody")
    add = parser.add_argument_group("serving others").add_argument
    add("--public-url", metavar="URL", help="the address at which others reach the service")
    add("--open", action="store_true", help="let anyone play community matches with no token")
    add(
        "--proxy",
        type=_network,
        action="append",
        default=[],
        metavar="ADDRESS",
        help="whose X-Forwarded-For to believe (with --public-url: loopback); repeatable",
    )
    add("--oauth-issuer", metavar="URL", help="take this issuer's access tokens too")
    add("--oauth-jwks", metavar="URL", help="where it publishes its keys")
    add(
        "--oauth-runner",
        action="append",
        default=[],
        metavar="SUBJECT",
        help="one who may run ranked matches; repeatable",
    )


def _serve(args: argparse.Namespace) -> int:
    """run the page and the match service"""
    host, options = _host_and_options(args)
    common.interrupt_on_signals()
    with suppress(KeyboardInterrupt), closing(Data(args.data)) as data:
        data.folder.claim_service()
        try:
            server = listener.Listener(data, host, args.port, options)
        except OSError as error:
            where = options.phone_host or host
            raise Problem(f"cannot listen on {where}, --port {args.port}: {error}") from None
        with server:
            common.on_stop_signal(server.stop)
            data.folder.announce(server.site.url)
            print("\n".join(_greeting(server)), flush=True)
            if not is_loopback(host) and not server.site.url.startswith("https:"):
                note("Tokens cross the network in the clear unless a proxy adds TLS.")
            server.serve_forever()
    return 0


def _host_and_options(args: argparse.Namespace) -> tuple[str, Options]:
    host = listener.HOST if args.host is None else args.host
    public_url = args.public_url and _public_url(args.public_url)
    issuer, phone_host = _issuer(args), None
    if args.phone:
        if args.open or issuer or args.solver == "off":
            raise Problem(
                "--phone keeps the service to its link, and is for the solver:"
                " it goes with none of --open, --oauth-issuer and --solver off"
            )
        if public_url:
            phone_host = host
        elif args.host is None or args.host in listener.EVERY_ADDRESS:
            host, phone_host = listener.HOST, phone.network_address()
        else:
            host, phone_host = listener.HOST, _address(args.host)
    if host in listener.EVERY_ADDRESS and not public_url:
        raise Problem(
            "on every address, --public-url must say which name others will use"
            " (for a phone, give --phone instead)"
        )
    return host, Options(public_url, args.solver, args.open, args.proxy, issuer, phone_host)


def _public_url(given: str) -> str:
    """As a browser writes it in `Origin`, and a client in a token's audience."""
    parts = urlsplit(checked_url(given))
    netloc = parts.netloc.lower().removesuffix(":443" if parts.scheme == "https" else ":80")
    return f"{parts.scheme}://{netloc}{parts.path.rstrip('/').removesuffix('/mcp')}"


def _issuer(args: argparse.Namespace) -> oauth.Issuer | None:
    urls = args.oauth_issuer, args.oauth_jwks
    if not (any(urls) or args.oauth_runner):
        return None
    if not all(urls):
        raise Problem("OAuth needs both --oauth-issuer and --oauth-jwks")
    keys = urlsplit(checked_url(args.oauth_jwks))
    if keys.scheme != "https" and not is_loopback(keys.hostname or ""):
        raise Problem("--oauth-jwks must be https: whoever can change the keys can sign tokens")
    runners = frozenset(args.oauth_runner)
    return oauth.Issuer(checked_url(args.oauth_issuer), args.oauth_jwks, runners)


def _address(text: str) -> str:
    try:
        return str(ipaddress.ip_address(text))
    except ValueError:
        raise Problem("with --phone, --host takes an address such as 192.168.1.20") from None


def _network(text: str) -> forwarding.Network:
    try:
        return ipaddress.ip_network(text, strict=False)
    except ValueError:
        raise argparse.ArgumentTypeError(
            "takes an address such as 10.0.0.5 or 10.0.0.0/24"
        ) from None


def _greeting(server: listener.Listener) -> Iterator[str]:
    site = server.site
    yield f"page        {site.url}"
    yield f"MCP         {site.url}/mcp"
    if server.url != site.url:
        yield f"listening   {server.url}"
    yield f"data        {site.data.folder.path}"
    yield f"public key  {site.data.key.public_key.hex()}"
    if site.phone:
        yield f"phone       {site.phone.link}"
        if len(site.phone.link) <= qrcode.MAX_BYTES:
            yield qrcode.drawing(site.phone.link, sys.stdout.isatty())
        yield "Point the phone's camera at the code. The link works until this command ends."
    elif site.doorman.is_open:
        yield "Anyone may play community matches, with no token."
        yield f"For ranked ones: {_token_command(site.data.folder.path, '--role', 'runner')}"
    else:
        yield f"For a harness's access: {_token_command(site.data.folder.path)}"


def _token_command(folder: Path, *options: str) -> str:
    folder = folder.absolute()
    data = [] if folder == default_path() else ["--data", str(folder)]
    return arena_command("token", "issue", "NAME", *options, *data)
