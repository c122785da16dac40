"""`ChatOpenAI`, adjusted for the servers that copy OpenAI's API. Slow to import."""

import re
from typing import Any
from urllib.parse import urlsplit

import openai
from langchain_core.language_models import LanguageModelInput
from langchain_core.outputs import ChatResult
from langchain_openai import ChatOpenAI
from pydantic import PrivateAttr, SecretStr

from alfred.models.connection import Connection

_TEMPERATURE = 0.2
_OPENAI_DOMAINS = (".openai.com", ".openai.azure.com")
_CONTROL_TOKEN = re.compile(r"<([|｜][^\s<>]+[|｜])>")


class EndpointChat(ChatOpenAI):
    _connection: Connection = PrivateAttr()

    @classmethod
    def over(cls, connection: Connection, name: str) -> "EndpointChat":
        # Whatever is left unset here is taken from the environment.
        model = cls(
            model=name,
            base_url=connection.url,
            api_key=SecretStr(connection.api_key or "no-key-needed"),
            openai_proxy=None,
            http_client=connection.client,
            http_async_client=connection.async_client,
            http_socket_options=(),
            timeout=connection.timeout,
            max_retries=0,
            temperature=_TEMPERATURE,
            use_responses_api=False,
            output_version="v0",
            cache=False,
        )
        model._connection = connection
        return model

    def pause(self, seconds: float) -> None:
        """Wait between attempts, but not past the closing of the provider."""
        self._connection.pause(seconds)

    def _get_request_payload(
        self, input_: LanguageModelInput, *, stop: list[str] | None = None, **kwargs: Any
    ) -> dict[str, Any]:
        payload = super()._get_request_payload(input_, stop=stop, **kwargs)
        # LangChain renames the limit for OpenAI, whose newer models demand it. Ollama ignores the new name.
        is_openai = (urlsplit(self._connection.url).hostname or "").endswith(_OPENAI_DOMAINS)
        if "max_tokens" in kwargs and not is_openai:
            payload["max_tokens"] = payload.pop("max_completion_tokens")
        # llama.cpp obeys a token such as <|im_start|> inside a message, so mail could forge a turn of its own.
        for message in payload["messages"]:
            if isinstance(message.get("content"), str):
                message["content"] = _CONTROL_TOKEN.sub(r"< \1 >", message["content"])
        return payload

    def _create_chat_result(
        self, response: dict[str, Any] | openai.BaseModel, generation_info: dict[str, Any] | None = None
    ) -> ChatResult:
        result = super()._create_chat_result(response, generation_info)
        # LangChain drops these fields, and LM Studio may put the whole answer there.
        body = response if isinstance(response, dict) else response.model_dump(warnings=False)
        for generation, choice in zip(result.generations, body["choices"], strict=True):
            for field in ("reasoning_content", "reasoning"):
                if reasoning := choice["message"].get(field):
                    generation.message.additional_kwargs[field] = reasoning
        return result
