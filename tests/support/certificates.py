"""One throw-away certificate authority for all loopback servers of a test run."""

import functools
import hashlib
import ssl

import trustme

LOOPBACK_NAMES = ("localhost", "127.0.0.1")


@functools.cache
def authority():
    return trustme.CA()


@functools.cache
def certificate(names):
    return authority().issue_cert(*names)


def fingerprint(names=LOOPBACK_NAMES):
    pem = certificate(names).cert_chain_pems[0].bytes().decode()
    return hashlib.sha256(ssl.PEM_cert_to_DER_cert(pem)).hexdigest()


def write_ca_file(folder):
    path = folder / "ca.pem"
    authority().cert_pem.write_to_path(path)
    return str(path)


def server_context(names=LOOPBACK_NAMES):
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    certificate(names).configure_cert(context)
    return context


def client_context():
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    authority().configure_trust(context)
    return context
