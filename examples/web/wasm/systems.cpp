// The module of the four systems other than the phone.

#include "bridge.hpp"

web::Json web::answer(const Request& request) {
  throw hooke::BadInput("command", "there is no command " + std::string(request.command));
}
